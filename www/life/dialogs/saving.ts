import type { PatternFormat } from "zeroplayer";
import { download } from "../../shell/files";
import { fileName, warn } from "../state/documents";
import { ask } from "../state/engine";
import { newStudio } from "../state/studio";

export const FORMATS: Record<PatternFormat, { label: string; extension: string; note: string }> = {
  rle: { label: "RLE", extension: "rle", note: "The usual format. Keeps everything." },
  macrocell: { label: "Macrocell", extension: "mc", note: "Golly's format for huge patterns. Keeps everything." },
  cells: { label: "Plaintext", extension: "cells", note: "A picture in dots and Os." },
  life105: { label: "Life 1.05", extension: "lif", note: "Blocks of dots and stars." },
  life106: { label: "Life 1.06", extension: "life", note: "A pair of coordinates for each cell." },
  matrix: { label: "0/1 matrix", extension: "txt", note: "A size, then rows of 0 and 1." },
  apgcode: { label: "apgcode", extension: "txt", note: "Catagolue's one-word code for an object." },
};

/** The engine writes the two formats that keep everything. Another worker makes the rest from its macrocell. */
async function write(format: PatternFormat): Promise<{ bytes: Uint8Array; warnings: string[] }> {
  const whole = format === "rle" ? format : "macrocell";
  const bytes = await ask((engine) => engine.save("whole", whole));
  if (format === whole) return { bytes, warnings: [] };
  // If the worker dies, the call's own error says why.
  const studio = newStudio(() => {});
  return studio.call((worker) => worker.convert(bytes, format)).finally(() => studio.stop());
}

export async function saveFile(format: PatternFormat, gzip = false): Promise<void> {
  const { bytes, warnings } = await write(format);
  const name = await fileName(FORMATS[format].extension + (gzip ? ".gz" : ""));
  const plain = new Blob([bytes as BlobPart]);
  download(name, gzip ? await new Response(plain.stream().pipeThrough(new CompressionStream("gzip"))).blob() : plain);
  warn(`${name} was saved, with warnings.`, warnings);
}
