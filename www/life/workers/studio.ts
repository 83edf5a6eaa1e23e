import { transfer } from "comlink";
import init, {
  type GifLook,
  type GifTake,
  type PatternFormat,
  type Region,
  Study,
  Universe,
  type Viewport,
  Workbench,
} from "zeroplayer";
import { serve } from "../../shell/workers/serve";

const PREVIEW_MS = 1500;
const PREVIEW_PIXELS = 48e6;

type Progress = (done: number) => void;

/** Slow work on a copy of a pattern, away from the running universe. To cancel it, the page ends the worker. */
class Studio {
  private study = new Study(new TextEncoder().encode("x = 0, y = 0\n!"));

  load(pattern: Uint8Array): void {
    const study = new Study(pattern);
    this.study.free();
    this.study = study;
  }

  identify(progress: Progress) {
    return this.study.identify(progress);
  }

  take(region: Region | undefined, frames: number, step: string, perfect: boolean): GifTake {
    return perfect ? this.study.perfectLoop(region, step) : this.study.take(region, frames, step);
  }

  size(take: GifTake, look: GifLook): number[] {
    return [...Study.size(take, look)];
  }

  preview(take: GifTake, look: GifLook) {
    const preview = this.study.preview(take, look, PREVIEW_MS, PREVIEW_PIXELS);
    return transfer(preview, [preview.pixels.buffer]);
  }

  encode(take: GifTake, look: GifLook, progress: Progress): Uint8Array {
    const gif = this.study.encode(take, look, progress);
    return transfer(gif, [gif.buffer]);
  }

  convert(pattern: Uint8Array, format: PatternFormat) {
    const universe = Universe.open(pattern);
    const bytes = universe.save(format);
    return transfer({ bytes, warnings: universe.warnings() }, [bytes.buffer]);
  }

  /** A pattern fitted to a small canvas. */
  thumbnail(pattern: string, viewport: Viewport) {
    const bench = new Workbench();
    try {
      bench.apply({ resize: viewport });
      bench.open(new TextEncoder().encode(pattern), {});
      return bench.frame();
    } finally {
      bench.free();
    }
  }
}

export type { Studio };

serve(init, () => new Studio());
