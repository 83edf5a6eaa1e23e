import { type Connection, type Request, WorkerClient } from "../../shell/workers/client";
import type { WorkerApi } from "../worker";

export type Client = WorkerClient<WorkerApi>;
export type BattleConnection = Connection<WorkerApi>;

export const spawn = (): Worker => new Worker(new URL("../worker.ts", import.meta.url), { type: "module" });

/** Makes one long call in a worker of its own, which is stopped when the call ends or `cancel` aborts. */
export function inOwnWorker<Result>(cancel: AbortSignal, job: Request<WorkerApi, Result>): Promise<Result> {
  const worker: Client = new WorkerClient(spawn, cancel);
  return worker.query(job).finally(() => worker.stop());
}
