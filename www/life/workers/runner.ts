import { transfer } from "comlink";
import type { Editor, LifeFrame } from "#wasm/life-page";
import { isFatal } from "../../shell/workers/serve";

/** A step that fits in its first slice is shown in the same frame. */
const FIRST_SLICE_MS = 9;
/** Messages are answered between slices. */
const SLICE_MS = 5;
/** How often a long step shows its progress, if the user leaves it alone. */
const PROGRESS_EVERY_MS = 100;

export interface RunnerFrame extends LifeFrame {
  /** Why the run has stopped, if it has just failed. */
  failure?: string;
  /** Whether another frame will differ. */
  isBusy: boolean;
  /** The milliseconds that the worker spent on this frame. */
  cost: number;
}

/** Runs a viewer or an editor in a worker. It works in short slices, so that it can answer in the middle of any step. */
export class Runner<Model extends Pick<Editor, "work" | "frame" | "free">> {
  /** Unlike a timer, a message to oneself comes back without delay. */
  private readonly loop = new MessageChannel();
  private isBusy = false;
  private failure: string | undefined;
  /** Whether anything but a step's progress has changed since the last frame. */
  private hasChanged = false;
  private wake: (() => void) | undefined;

  constructor(readonly model: Model) {
    this.loop.port1.onmessage = () => this.work(SLICE_MS);
  }

  /** `spare` is the buffer of an earlier frame's samples. */
  async frame(spare?: ArrayBuffer): Promise<RunnerFrame> {
    if (this.isBusy && !this.hasChanged) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        setTimeout(resolve, PROGRESS_EVERY_MS);
      });
    }
    const start = performance.now();
    const frame = this.model.frame(spare);
    const cost = performance.now() - start;
    const { failure, isBusy } = this;
    [this.failure, this.hasChanged] = [undefined, false];
    const pictures = [frame.samples, frame.overlay?.preview, frame.overlay?.forecast];
    const buffers = pictures.flatMap((samples) => (samples ? [samples.buffer] : []));
    return transfer({ ...frame, failure, isBusy, cost }, buffers);
  }

  /** Call it when the model may have changed. It starts on any work that the change has left. */
  resume(): void {
    this.markChanged();
    if (!this.isBusy) this.work(FIRST_SLICE_MS);
  }

  free(): void {
    this.loop.port1.onmessage = null;
    this.loop.port1.close();
    this.model.free();
  }

  private markChanged(): void {
    this.hasChanged = true;
    this.wake?.();
  }

  private work(milliseconds: number): void {
    try {
      this.isBusy = this.model.work(milliseconds);
    } catch (error) {
      if (isFatal(error) || !(error instanceof Error)) throw error;
      this.isBusy = false;
      this.failure = error.message;
    }
    if (this.isBusy) this.loop.port2.postMessage(null);
    else this.markChanged();
  }
}
