import { transfer } from "comlink";
import type { Action, LifeFrame, Opening, Part, WholeFormat } from "zeroplayer";
import init, { Workbench } from "zeroplayer-workbench";
import { isFatal, serve } from "../../shell/workers/serve";

/** A step that fits in its first slice is shown in the same frame. */
const FIRST_SLICE_MS = 9;
/** Messages are answered between slices. */
const SLICE_MS = 5;
/** How often a long step shows its progress, if the user leaves it alone. */
const PROGRESS_EVERY_MS = 100;

export interface EngineFrame extends LifeFrame {
  /** Why the run has stopped, if it has just failed. */
  failure?: string;
  /** The milliseconds that the worker spent on this frame. */
  cost: number;
}

/** A file's content, or the file itself. */
export type Pattern = string | Blob;

/** Workers have it, but the page's types do not. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** Reads without yielding, so that nothing that the user does next can overtake the file. */
function bytesOf(pattern: Pattern): Uint8Array {
  if (typeof pattern === "string") return new TextEncoder().encode(pattern);
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(pattern));
}

/** The universe's worker. It runs in short slices, so that it can answer in the middle of any step. */
class Engine {
  private readonly bench = new Workbench();
  /** Unlike a timer, a message to oneself comes back without delay. */
  private readonly loop = new MessageChannel();
  private busy = false;
  private failure: string | undefined;
  /** Whether anything but a step's progress has changed since the last frame. */
  private stirred = false;
  private wake: (() => void) | undefined;

  constructor() {
    this.loop.port1.onmessage = () => this.work(SLICE_MS);
  }

  apply(actions: Action[]): void {
    try {
      for (const action of actions) this.bench.apply(action);
    } finally {
      this.stir();
    }
    if (!this.busy) this.work(FIRST_SLICE_MS);
  }

  /** `spare` is the buffer of an earlier frame's samples. */
  async frame(spare?: ArrayBuffer): Promise<EngineFrame> {
    if (spare) this.bench.recycle(spare);
    if (this.busy && !this.stirred) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, PROGRESS_EVERY_MS);
      });
    }
    const start = performance.now();
    const frame = this.bench.frame();
    const cost = performance.now() - start;
    const failure = this.failure;
    this.failure = undefined;
    this.stirred = false;
    const buffers = [frame.samples, frame.preview].flatMap((samples) => (samples ? [samples.buffer] : []));
    return transfer({ ...frame, failure, cost }, buffers);
  }

  open(pattern: Pattern, opening: Opening): string[] {
    this.stir();
    return this.bench.open(bytesOf(pattern), opening);
  }

  paste(pattern: Pattern): string[] {
    this.stir();
    return this.bench.paste(bytesOf(pattern));
  }

  copy(): string {
    return this.bench.copy();
  }

  /** One call, so that the selection cannot change between the two halves. */
  cut(): string {
    const text = this.copy();
    this.apply(["clearInside"]);
    return text;
  }

  save(part: Part, format: WholeFormat): Uint8Array {
    const bytes = this.bench.save(part, format);
    return transfer(bytes, [bytes.buffer]);
  }

  region(part: Part) {
    return this.bench.region(part);
  }

  about() {
    return { ...this.bench.about(), description: this.bench.description() };
  }

  private stir(): void {
    this.stirred = true;
    this.wake?.();
  }

  private work(milliseconds: number): void {
    try {
      this.busy = this.bench.work(milliseconds);
    } catch (error) {
      if (isFatal(error) || !(error instanceof Error)) throw error;
      this.busy = false;
      this.failure = error.message;
    }
    if (this.busy) this.loop.port2.postMessage(null);
    else this.stir();
  }
}

export type { Engine };

serve(init, () => new Engine());
