import { signal } from "@preact/signals";
import type { PatternFormat } from "#wasm/npm";
import { download } from "../../shell/files";
import type { Scope } from "../../shell/scope";
import type { Player } from "../viewer/player";
import type { EngineClient } from "./engine";
import { runJob } from "./jobs";

const MAX_STEM = 80;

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

/** Downloads of the pattern, and the choices that the Save dialog remembers. */
export class Saving {
  readonly format = signal<SavedFormat>("rle");
  readonly gzip = signal(false);

  constructor(
    private readonly scope: Scope,
    private readonly engine: EngineClient,
    private readonly player: Player,
  ) {}

  /** What a file in this format would not hold. Rejects if the pattern cannot be written in it at all. */
  async losses(format: SavedFormat, cancel = this.scope.ended): Promise<string[]> {
    const { pattern, source } = await this.engine.query((api) => api.capture("whole"));
    return runJob((api) => api.losses(pattern, format, source), cancel);
  }

  async saveFile(format: SavedFormat, gzip = false): Promise<void> {
    const plain = new Blob([(await this.write(format)) as BlobPart]);
    const name = await this.fileName(FORMATS[format].extension + (gzip ? ".gz" : ""));
    download(name, gzip ? await new Response(plain.stream().pipeThrough(new CompressionStream("gzip"))).blob() : plain);
  }

  async savePicture(): Promise<void> {
    const name = await this.fileName("png");
    const picture = await this.player.screen.snapshot();
    if (!picture) throw new Error("the browser could not make the picture");
    download(name, picture, "image/png");
  }

  /** A file name made from the pattern's. */
  async fileName(extension: string): Promise<string> {
    await this.player.settled();
    const stem = (this.player.about.peek()?.name ?? "").replace(/\.(rle|cells|life?|mc)$/i, "").trim();
    return `${stem.slice(0, MAX_STEM) || "pattern"}.${extension}`;
  }

  /** The engine writes the two formats that keep everything. Another worker makes the rest from its macrocell. */
  private async write(format: SavedFormat): Promise<string | Uint8Array> {
    if (format === "rle" || format === "macrocell") return this.engine.query((api) => api.save("whole", format));
    const { pattern, source } = await this.engine.query((api) => api.capture("whole"));
    return runJob((api) => api.convert(pattern, format, source), this.scope.ended);
  }
}
