import type { PatternFormat, WholeFormat } from "zeroplayer";
import { download } from "../../shell/files";
import { LinkTooLarge, MOST_LINK_BYTES, makeLink } from "../../shell/links";
import { fileName, warn } from "../documents";
import { ask, settled } from "../engine";
import { newStudio } from "../studio";
import { patternText, type Work } from "../work";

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

/** RLE makes the shorter link for most patterns, and macrocell for the large and regular. */
export async function shareLink(): Promise<string> {
  const { view, population } = await settled();
  const formats: WholeFormat[] = Number(population) < MOST_LINK_BYTES ? ["rle", "macrocell"] : ["macrocell"];
  const attempts = await Promise.allSettled(
    formats.map(async (format) =>
      makeLink("life", { pattern: await patternText("whole", format), view } satisfies Work),
    ),
  );
  const links = attempts.flatMap((made) => (made.status === "fulfilled" ? [made.value] : []));
  const [shortest] = links.sort((a, b) => a.length - b.length);
  if (!shortest) throw new LinkTooLarge();
  return shortest;
}
