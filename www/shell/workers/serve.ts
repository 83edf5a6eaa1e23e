import { expose } from "comlink";
import { causeOf } from "../text";

export interface Revision {
  /** Tells the worker's document from the others that it has held. */
  document: number;
  /** Changes with each edit, and not when the view or the clock moves. */
  edits: number;
  /** The document's content, if it is small enough to send with each edit. It is kept if the page closes before a save. */
  draft?: object;
}

/** What a worker that holds a document offers besides its calls. */
interface DocumentHolder {
  /** Runs after each call, also one that was refused. */
  afterCall?(name: string | symbol): void;
  revision?(): Revision;
  draft?(): object | undefined;
}

/** What a worker says outside Comlink's calls: a new revision, the Web Lock that it holds, or why it cannot go on. */
export type WorkerReport = { revision: Revision } | { lock: string } | { fatal: string };

const report = (message: WorkerReport): void => postMessage(message);

function reportFatal(error: unknown): void {
  report({ fatal: causeOf(error) });
}

/** After a panic, or with the stack or the memory used up, the module's state cannot be trusted. */
export function isFatal(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
}

function holdLockUntilEnd(): void {
  const lock = `zeroplayer-worker-${Math.random()}`;
  // Locks are missing on plain HTTP, and refused where storage is disabled.
  navigator.locks?.request(lock, () => new Promise(() => report({ lock }))).catch(() => undefined);
}

/**
 * The worker's side of a `WorkerClient`. Loads a wasm module with `init`, then answers calls with the methods of what
 * `create` returns. An ordinary error rejects its call; a fatal or uncaught one has the client replace the worker.
 */
export function serve<Api extends object>(init: () => Promise<unknown>, create: () => Api & DocumentHolder): void {
  holdLockUntilEnd();
  addEventListener("unhandledrejection", (event) => reportFatal(event.reason));
  const ready = init().then(create);
  ready.catch(reportFatal);
  let reported: Revision | undefined;
  // The revision is sent just ahead of the reply, so that a call which fails half way still reports what it changed.
  const finishCall = (api: DocumentHolder, name: string | symbol) => {
    api.afterCall?.(name);
    const now = api.revision?.();
    if (!now || (now.document === reported?.document && now.edits === reported.edits)) return;
    reported = now;
    report({ revision: { ...now, draft: api.draft?.() } });
  };
  const method =
    (name: string | symbol) =>
    async (...parameters: unknown[]): Promise<unknown> => {
      const api = await ready;
      try {
        const result = await Reflect.apply(Reflect.get(api, name) as () => unknown, api, parameters);
        finishCall(api, name);
        return result;
      } catch (error) {
        if (isFatal(error)) reportFatal(error);
        else finishCall(api, name);
        throw error;
      }
    };
  expose(new Proxy({}, { get: (_, name) => method(name) }));
}
