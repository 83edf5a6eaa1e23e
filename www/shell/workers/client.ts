import { type Remote, wrap } from "comlink";
import { ReportedError } from "../notices";

/** What a worker says outside Comlink's calls: the lock that it holds for life, or why it cannot go on. */
export type WorkerReport = { lock: string } | { fatal: string };

/** How a call ends when its worker was stopped or died. `onDeath` does the telling, so this raises no notice. */
class WorkerStopped extends ReportedError {}

interface Running<Api> {
  worker: Worker;
  api: Remote<Api>;
  pending: Set<(error: Error) => void>;
}

/** A worker that starts on the first call, and again on the first call after it has stopped. See `serve`. */
export class WorkerHost<Api> {
  private running: Running<Api> | undefined;

  /** `onDeath` hears of a panic, exhausted memory or a worker that vanished. It should tell the user and restore. */
  constructor(
    private readonly spawn: () => Worker,
    private readonly onDeath: (reason: string) => void,
  ) {}

  /** Calls reach the worker in order. */
  call<Result>(request: (api: Remote<Api>) => Promise<Result>): Promise<Result> {
    this.running ??= this.start();
    const { api, pending } = this.running;
    return new Promise((resolve, reject) => {
      pending.add(reject);
      request(api)
        .then(resolve, reject)
        .finally(() => pending.delete(reject));
    });
  }

  /** Ends the worker at once, which is also how to cancel a job that never yields. */
  stop(reason = "the job was cancelled"): void {
    const stopped = this.running;
    this.running = undefined;
    stopped?.worker.terminate();
    for (const reject of stopped?.pending ?? []) reject(new WorkerStopped(reason));
  }

  private start(): Running<Api> {
    const worker = this.spawn();
    const die = (reason: string) => {
      if (this.running?.worker !== worker) return;
      this.stop(reason);
      this.onDeath(reason);
    };
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      die(event.message || "its code could not be loaded");
    });
    worker.addEventListener("message", ({ data }: MessageEvent<WorkerReport>) => {
      if ("fatal" in data) die(data.fatal);
      // No event tells of a worker that was killed, but its lock comes free.
      if ("lock" in data) void navigator.locks.request(data.lock, () => die("its worker was shut down"));
    });
    return { worker, api: wrap<Api>(worker), pending: new Set() };
  }
}
