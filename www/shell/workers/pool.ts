import { WorkerClient } from "./client";

/**
 * Runs `work` once for each core, or `most` times, each time with a worker of its own. Resolves when all have returned
 * or `cancel` aborts. The first failure stops the others, and rejects.
 */
export async function runOnAllCores<Api>(
  spawn: () => Worker,
  work: (worker: WorkerClient<Api>) => Promise<void>,
  cancel: AbortSignal,
  most = Infinity,
): Promise<void> {
  if (cancel.aborted) return;
  const pool = new AbortController();
  const cancelled = new Promise((resolve) => cancel.addEventListener("abort", resolve, { signal: pool.signal }));
  const length = Math.min(navigator.hardwareConcurrency || 1, most);
  const all = Promise.all(Array.from({ length }, () => work(new WorkerClient(spawn, pool.signal))));
  await Promise.race([cancelled, all]).finally(() => pool.abort());
}
