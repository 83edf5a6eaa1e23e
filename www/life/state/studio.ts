import { WorkerHost } from "../../shell/workers/host";
import type { Studio } from "../workers/studio";

/** A worker for slow jobs. Each job has its own, so that cancelling one leaves the others alone. */
export function newStudio(onDeath: (message: string) => void): WorkerHost<Studio> {
  return new WorkerHost<Studio>(
    () => new Worker(new URL("../workers/studio.ts", import.meta.url), { type: "module" }),
    (reason) => onDeath(`The job stopped (${reason}). The pattern is unharmed.`),
  );
}
