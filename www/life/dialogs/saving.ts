import { useLayoutEffect } from "preact/hooks";
import type { PatternFormat } from "#wasm/npm";
import { download } from "../../shell/files";
import { withJobWorker } from "../session/jobs";
import type { LifeSession } from "../session/session";

/** MCell is only read. */
export type SavedFormat = Exclude<PatternFormat, "mcell">;

export const FORMATS: Record<SavedFormat, { label: string; extension: string; note: string }> = {
  rle: { label: "RLE", extension: "rle", note: "The usual format. Keeps everything." },
  macrocell: { label: "Macrocell", extension: "mc", note: "Golly's format for huge patterns. Keeps everything." },
  cells: { label: "Plaintext", extension: "cells", note: "A picture in dots and Os." },
  life105: { label: "Life 1.05", extension: "lif", note: "Blocks of dots and stars." },
  life106: { label: "Life 1.06", extension: "life", note: "A pair of coordinates for each cell." },
  matrix: { label: "0/1 matrix", extension: "txt", note: "A size, then rows of 0 and 1." },
  apgcode: { label: "apgcode", extension: "txt", note: "Catagolue's one-word code for an object." },
};

/** Playing waits while the calling dialog is open, so that what it says of the pattern stays true. */
export function usePause(life: LifeSession): void {
  useLayoutEffect(() => {
    if (!life.playing.peek()) return;
    const timeline = life.timeline.peek();
    life.pause();
    return () => {
      if (life.timeline.peek() === timeline) life.play();
    };
  }, [life]);
}

/** What a file in this format would not hold. Rejects if the pattern cannot be written in it at all. */
export async function lossesOf(life: LifeSession, format: SavedFormat, cancel: AbortSignal): Promise<string[]> {
  const [pattern, source] = await wholePattern(life);
  return withJobWorker(life, (worker) => worker.losses(pattern, format, source), cancel);
}

function wholePattern(life: LifeSession) {
  return Promise.all([life.ask((engine) => engine.save("whole", "macrocell")), life.ask((engine) => engine.source())]);
}

/** The engine writes the two formats that keep everything. Another worker makes the rest from its macrocell. */
async function write(life: LifeSession, format: SavedFormat): Promise<string | Uint8Array> {
  if (format === "rle" || format === "macrocell") return life.ask((engine) => engine.save("whole", format));
  const [pattern, source] = await wholePattern(life);
  return withJobWorker(life, (worker) => worker.convert(pattern, format, source));
}

export async function saveFile(life: LifeSession, format: SavedFormat, gzip = false): Promise<void> {
  const plain = new Blob([(await write(life, format)) as BlobPart]);
  const name = await life.opening.fileName(FORMATS[format].extension + (gzip ? ".gz" : ""));
  download(name, gzip ? await new Response(plain.stream().pipeThrough(new CompressionStream("gzip"))).blob() : plain);
}
