import { signal } from "@preact/signals";
import type { FormatInfo, PatternFormat } from "#wasm/life-page";
import { download } from "../../shell/files";
import type { Scope } from "../../shell/scope";
import type { Player } from "../viewer/player";
import { type EngineClient, facts } from "./engine";
import { runJob } from "./jobs";

const MAX_STEM = 80;

/** Downloads of the pattern, and the choices that the Save dialog remembers. */
export class Saving {
  readonly format = signal<PatternFormat>("rle");
  readonly gzip = signal(false);

  constructor(
    private readonly scope: Scope,
    private readonly engine: EngineClient,
    private readonly player: Player,
  ) {}

  /** The formats that can be written. */
  get formats(): FormatInfo[] {
    return facts.value.formats.filter(({ isWritten }) => isWritten);
  }

  keepsEverything(format: PatternFormat): boolean {
    return this.formats.some(({ name, holds }) => name === format && holds === "everything");
  }

  /** What a file in this format would not hold. Rejects if the pattern cannot be written in it at all. */
  async losses(format: PatternFormat, cancel = this.scope.ended): Promise<string[]> {
    const { pattern, source } = await this.engine.query((api) => api.capture("whole"));
    return runJob((api) => api.losses(pattern, format, source), cancel);
  }

  async saveFile(format: PatternFormat, gzip = false): Promise<void> {
    const plain = new Blob([(await this.write(format)) as BlobPart]);
    const [extension] = this.formats.find(({ name }) => name === format)?.extensions ?? [];
    const name = await this.fileName(`${extension}${gzip ? ".gz" : ""}`);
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
    const known = new RegExp(`\\.(${this.formats.flatMap(({ extensions }) => extensions).join("|")})$`, "i");
    const stem = (this.player.about.peek()?.name ?? "").replace(known, "").trim();
    return `${stem.slice(0, MAX_STEM) || "pattern"}.${extension}`;
  }

  /** The engine writes the formats that keep everything. Another worker makes the rest from its macrocell. */
  private async write(format: PatternFormat): Promise<string | Uint8Array> {
    if (this.keepsEverything(format)) return this.engine.query((api) => api.save("whole", format));
    const { pattern, source } = await this.engine.query((api) => api.capture("whole"));
    return runJob((api) => api.convert(pattern, format, source), this.scope.ended);
  }
}
