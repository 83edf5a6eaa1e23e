import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { GifLook, GifPreview, GifTake, Region } from "zeroplayer";
import { LARGEST_COUNT } from "../../shell/counts";
import { download } from "../../shell/files";
import { ReportedError } from "../../shell/notices";
import { messageOf } from "../../shell/text";
import { fileName } from "../state/documents";
import { ask, settled } from "../state/engine";
import { newStudio } from "../state/studio";
import { channels, stateColours, THEMES, type ThemeId, trailColours } from "../themes";

/** A picture's longer side, in pixels: what the automatic zoom aims for, and the most that a preview has. */
const USUAL_SIDE = 640;
const LARGEST_AUTOMATIC_ZOOM = 16;

/** The form, as typed. */
export interface GifOptions {
  region: "view" | "selection" | "run" | "typed";
  bounds: Region;
  perfect: boolean;
  frames: string;
  step: string;
  /** Empty for automatic. */
  zoom: string;
  delay: string;
  theme: ThemeId;
}

interface Plan {
  take: GifTake;
  look: GifLook;
  size: number[];
}

/** The pattern as it was when the dialog opened. The universe itself runs on. */
interface Subject {
  pattern: Uint8Array;
  view: Region | undefined;
  selection: Region | undefined;
  states: number;
  hexagonal: boolean;
}

async function captureSubject(): Promise<Subject> {
  const [bytes, view, selection, { states, hexagonal }] = await Promise.all([
    ask((engine) => engine.save("whole", "macrocell")),
    ask((engine) => engine.region("view")),
    ask((engine) => engine.region("selection")),
    settled(),
  ]);
  return { pattern: bytes, view, selection, states, hexagonal };
}

/** Reads `4`, `0.25`, `0,25` or `1/4`. */
function positive(text: string, name: string): number {
  const [top = "", bottom = "1", ...rest] = text.replace(/^0,/, "0.").split("/");
  const value = Number(top) / Number(bottom);
  if (!(value > 0 && Number.isFinite(value)) || rest.length > 0)
    throw new Error(`the ${name} must be a number above 0`);
  return value;
}

/** The closest zoom at which a region's longer side takes no more than the usual pixels. */
function fittingZoom({ left, top, right, bottom }: Region): number {
  const side = Math.max(Number(BigInt(right) - BigInt(left)), Number(BigInt(bottom) - BigInt(top))) + 1;
  return side <= USUAL_SIDE ? Math.floor(USUAL_SIDE / side) : 2 ** -Math.ceil(Math.log2(side / USUAL_SIDE));
}

function lookOf(options: GifOptions, take: GifTake, { states, hexagonal }: Subject): GifLook {
  const theme = THEMES[options.theme];
  return {
    zoom: options.zoom.trim()
      ? positive(options.zoom, "zoom")
      : Math.min(fittingZoom(take.region), LARGEST_AUTOMATIC_ZOOM),
    delay: positive(options.delay, "delay"),
    palette: stateColours(theme, states).map(channels),
    // Every fourth shade: a GIF has fewer frames to fade in than the canvas.
    trail: (states > 2 ? [] : trailColours(theme)).filter((_, age) => age % 4 === 0).map(channels),
    hexagonal,
  };
}

/** Plans, previews and encodes one dialog's GIF, in a worker of its own. */
export class GifJob {
  readonly subject = captureSubject();
  readonly plan = signal<Plan | undefined>(undefined);
  readonly preview = signal<GifPreview | undefined>(undefined);
  readonly error = signal("");
  /** The frames encoded so far, while encoding. */
  readonly encoded = signal<number | undefined>(undefined);
  readonly savedBytes = signal<number | undefined>(undefined);
  private readonly studio = newStudio((message) => this.fail(message));
  private isLoaded = false;
  /** Stands for the task under way, so that an earlier one can tell that it has been replaced. */
  private task: object | undefined;

  /** Works out the picture's size, and then a preview. */
  prepare(options: GifOptions): Promise<void> {
    return this.run(async () => {
      const { take, look } = await this.makePlan(options);
      const smaller = { ...look, zoom: Math.min(look.zoom, fittingZoom(take.region)) };
      this.preview.value = await this.studio.call((worker) => worker.preview(take, smaller));
    });
  }

  encode(options: GifOptions): Promise<void> {
    return this.run(async () => {
      this.encoded.value = 0;
      const { take, look } = await this.makePlan(options);
      const progress = proxy((frames: number) => {
        if (this.encoded.value !== undefined) this.encoded.value = frames;
      });
      const gif = await this.studio.call((worker) => worker.encode(take, look, progress));
      download(await fileName("gif"), gif, "image/gif");
      this.encoded.value = undefined;
      this.savedBytes.value = gif.length;
    });
  }

  /** Ends whatever is under way. */
  cancel(): void {
    this.studio.stop();
    this.isLoaded = false;
    this.task = undefined;
    this.encoded.value = undefined;
  }

  private async makePlan(options: GifOptions): Promise<Plan> {
    const subject = await this.subject;
    const frames = options.perfect ? 1 : Number(options.frames);
    if (!Number.isInteger(frames) || frames < 1) throw new Error("the frames must be a whole number above 0");
    const region = { view: subject.view, selection: subject.selection, run: undefined, typed: options.bounds }[
      options.region
    ];
    const take = await this.studio.call((worker) =>
      worker.take(region, Math.min(frames, LARGEST_COUNT), options.step, options.perfect),
    );
    const look = lookOf(options, take, subject);
    this.plan.value = { take, look, size: await this.studio.call((worker) => worker.size(take, look)) };
    return this.plan.value;
  }

  private async run(work: () => Promise<void>): Promise<void> {
    if (this.task) this.cancel();
    const task = {};
    this.task = task;
    this.error.value = "";
    this.savedBytes.value = undefined;
    try {
      const { pattern } = await this.subject;
      if (this.task !== task) return;
      if (!this.isLoaded) await this.studio.call((worker) => worker.load(pattern));
      this.isLoaded = true;
      await work();
    } catch (error) {
      if (!(error instanceof ReportedError)) this.fail(messageOf(error));
    }
    if (this.task === task) this.task = undefined;
  }

  private fail(message: string): void {
    this.cancel();
    this.error.value = message;
    this.plan.value = undefined;
    this.preview.value = undefined;
  }
}
