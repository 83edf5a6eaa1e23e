import { expose } from "comlink";
import { causeOf } from "../text";
import type { WorkerReport } from "./host";

const report = (message: WorkerReport): void => postMessage(message);

function reportFatal(error: unknown): void {
  report({ fatal: causeOf(error) });
}

/** After a panic, or with the stack or the memory used up, the module's state cannot be trusted. */
export function isFatal(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
}

function holdLockForLife(): void {
  const lock = `zeroplayer-worker-${Math.random()}`;
  // Locks are missing on plain HTTP, and refused where storage is disabled.
  navigator.locks?.request(lock, () => new Promise(() => report({ lock }))).catch(() => undefined);
}

/**
 * The worker's side of a `WorkerHost`. Loads a wasm module with `init`, then answers calls with the methods of what `create`
 * returns. An ordinary error rejects its call; a fatal or uncaught one has the host replace the worker.
 */
export function serve<Api extends object>(init: () => Promise<unknown>, create: () => Api): void {
  holdLockForLife();
  addEventListener("unhandledrejection", (event) => reportFatal(event.reason));
  const ready = init().then(create);
  ready.catch(reportFatal);
  const method =
    (name: string | symbol) =>
    async (...parameters: unknown[]): Promise<unknown> => {
      const api = await ready;
      try {
        return await Reflect.apply(Reflect.get(api, name) as () => unknown, api, parameters);
      } catch (error) {
        if (isFatal(error)) reportFatal(error);
        throw error;
      }
    };
  expose(new Proxy({}, { get: (_, name) => method(name) }));
}
