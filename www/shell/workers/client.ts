import { signal } from "@preact/signals";
import { Mutex } from "async-mutex";
import { type Remote, wrap } from "comlink";
import { ReportedError } from "../notices";
import type { Revision, WorkerReport } from "./serve";

/** Must call the worker before any `await`. A later call would bypass the lock, and could land inside a transaction. */
export type Request<Api, Result> = (api: Remote<Api>) => Promise<Result>;

/** A way to call a worker. Calls reach it in the order in which they were made. */
export interface Connection<Api> {
  /** A call that cannot edit the document: it reads, or moves the view or the clock. */
  query<Result>(request: Request<Api, Result>): Promise<Result>;
  /** A call that may edit the document. Until it is answered, leaving the page asks first. */
  command<Result>(request: Request<Api, Result>): Promise<Result>;
}

interface Running<Api> {
  worker: Worker;
  api: Remote<Api>;
  rejectors: Set<(error: Error) => void>;
}

/** Calls a worker that runs `serve`. The worker starts on the first call, and again on the first after it has stopped. */
export class WorkerClient<Api> implements Connection<Api> {
  /** The revision of the worker's document, as of its last reply. Only this says whether the document has changed. */
  readonly revision = signal<Revision>({ document: 0, edits: 0 });
  /** How many commands have been made, so that a game can fetch a frame after each. */
  readonly commands = signal(0);
  private unansweredCommands = 0;
  private readonly sentCommands = new Set<Promise<unknown>>();
  private readonly lock = new Mutex();
  private running: Running<Api> | undefined;

  /**
   * The worker stops for good when `ended` aborts. `onDeath` hears of a panic, exhausted memory or a killed worker, and
   * must tell the user. Without it, the calls under way fail with the reason.
   */
  constructor(
    private readonly spawn: () => Worker,
    private readonly ended: AbortSignal,
    private readonly onDeath?: (reason: string) => void,
  ) {
    ended.addEventListener("abort", () => this.stop());
  }

  /** Whether a new call would have to wait. */
  get isLocked(): boolean {
    return this.lock.isLocked();
  }

  get hasUnansweredCommand(): boolean {
    return this.unansweredCommands > 0;
  }

  query<Result>(request: Request<Api, Result>): Promise<Result> {
    return this.inOrder(() => this.send(request));
  }

  command<Result>(request: Request<Api, Result>): Promise<Result> {
    return this.countCommand(this.inOrder(() => this.sendCommand(request)));
  }

  /**
   * Runs steps that no other call may come between, such as saving one document and opening the next. It starts when
   * every earlier command is answered, so `revision` is exact. `task` must use only the connection that it is given:
   * calls on the client itself, and so frames too, wait until the task has ended.
   */
  transaction<Result>(task: (worker: Connection<Api>) => Promise<Result>): Promise<Result> {
    return this.lock.runExclusive(async () => {
      await Promise.allSettled(this.sentCommands);
      return task({
        query: (request) => this.send(request),
        command: (request) => this.countCommand(this.sendCommand(request)),
      });
    });
  }

  /** Ends the worker at once, which is also how to cancel a job that never yields. */
  stop(error: Error = new ReportedError("the job was cancelled")): void {
    const stopped = this.running;
    this.running = undefined;
    stopped?.worker.terminate();
    for (const reject of stopped?.rejectors ?? []) reject(error);
  }

  /** Holds the lock only while sending, so that later calls need not wait for the reply. */
  private async inOrder<Result>(send: () => Promise<Result>): Promise<Result> {
    if (!this.isLocked) return send();
    return (await this.lock.runExclusive(() => ({ reply: send() }))).reply;
  }

  private countCommand<Result>(reply: Promise<Result>): Promise<Result> {
    this.unansweredCommands++;
    this.commands.value = this.commands.peek() + 1;
    return reply.finally(() => this.unansweredCommands--);
  }

  private sendCommand<Result>(request: Request<Api, Result>): Promise<Result> {
    const reply = this.send(request).finally(() => this.sentCommands.delete(reply));
    this.sentCommands.add(reply);
    return reply;
  }

  private send<Result>(request: Request<Api, Result>): Promise<Result> {
    if (this.ended.aborted) return Promise.reject(new ReportedError("the worker has ended"));
    this.running ??= this.start();
    const { api, rejectors } = this.running;
    return new Promise((resolve, reject) => {
      rejectors.add(reject);
      request(api)
        .then(resolve, reject)
        .finally(() => rejectors.delete(reject));
    });
  }

  private start(): Running<Api> {
    const worker = this.spawn();
    const die = (reason: string) => {
      if (this.running?.worker !== worker) return;
      this.stop(this.onDeath ? new ReportedError(reason) : new Error(`the job stopped (${reason})`));
      this.onDeath?.(reason);
    };
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      die(event.message || "its code could not be loaded");
    });
    worker.addEventListener("message", ({ data }: MessageEvent<WorkerReport>) => {
      if ("revision" in data && this.running?.worker === worker) this.revision.value = data.revision;
      if ("fatal" in data) die(data.fatal);
      // No event says that a worker was killed, but the Web Lock that it held comes free.
      if ("lock" in data) void navigator.locks.request(data.lock, () => die("its worker was shut down"));
    });
    return { worker, api: wrap<Api>(worker), rejectors: new Set() };
  }
}
