import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { StateStyle } from "#wasm/life-page";
import type { GifForm, GifPlan, GifPreview, Region } from "#wasm/npm";
import { download } from "../../shell/files";
import { ReportedError } from "../../shell/notices";
import { messageOf } from "../../shell/text";
import { newJobWorker } from "../session/jobs";
import type { LifeSession } from "../session/session";
import { stateColours, THEMES, type ThemeId, themeFor, trailColours } from "../viewer/themes";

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
  /** Empty for the picture's own. */
  size: string;
  gridLines: boolean;
  generation: boolean;
  labels: boolean;
  theme: ThemeId;
}

/** The pattern as it was when the dialog opened. The universe itself runs on. */
interface Subject {
  pattern: string;
  view: Region | undefined;
  selection: Region | undefined;
  states: StateStyle[];
}

async function captureSubject(life: LifeSession): Promise<Subject> {
  const [pattern, view, selection] = await Promise.all([
    life.ask((engine) => engine.save("whole", "macrocell")),
    life.ask((engine) => engine.region("view")),
    life.ask((engine) => engine.region("selection")),
    life.settled(),
  ]);
  return { pattern, view, selection, states: life.states.peek() };
}

function formOf({ region, bounds, theme, ...fields }: GifOptions, { view, selection, states }: Subject): GifForm {
  return {
    ...fields,
    region: { view, selection, run: undefined, typed: bounds }[region],
    isSelection: region === "selection",
    palette: stateColours(themeFor(THEMES[theme], states), states),
    // Every fourth shade: a GIF has fewer frames to fade in than the canvas.
    trail: (states.length > 2 ? [] : trailColours(THEMES[theme])).filter((_, age) => age % 4 === 0),
  };
}

/** Plans, previews and encodes one dialog's GIF, in a worker of its own. */
export class GifJob {
  readonly subject: Promise<Subject>;
  readonly plan = signal<GifPlan | undefined>(undefined);
  /** Whether the plan and the preview are of an earlier form. */
  readonly isStale = signal(true);
  readonly preview = signal<GifPreview | undefined>(undefined);
  readonly error = signal("");
  /** The frames encoded so far, while encoding. */
  readonly encoded = signal<number | undefined>(undefined);
  readonly savedBytes = signal<number | undefined>(undefined);
  private readonly worker;
  private isLoaded = false;
  /** Stands for the task under way, so that an earlier one can tell that it has been replaced. */
  private task: object | undefined;

  constructor(private readonly life: LifeSession) {
    this.subject = captureSubject(life);
    this.worker = newJobWorker(life, (message) => this.fail(message));
  }

  /** Works out the picture's size, and then a preview. */
  prepare(options: GifOptions): Promise<void> {
    return this.run(async () => {
      await this.makePlan(options);
      this.preview.value = await this.worker.call((worker) => worker.previewGif());
    });
  }

  encode(options: GifOptions): Promise<void> {
    return this.run(async () => {
      this.encoded.value = 0;
      await this.makePlan(options);
      const progress = proxy((frames: number) => {
        if (this.encoded.value !== undefined) this.encoded.value = frames;
      });
      const gif = await this.worker.call((worker) => worker.encodeGif(progress));
      download(await this.life.opening.fileName("gif"), gif, "image/gif");
      this.encoded.value = undefined;
      this.savedBytes.value = gif.length;
    });
  }

  /** The form has changed: what was worked out from it no longer holds. */
  forget(): void {
    if (this.task) this.cancel();
    this.isStale.value = true;
    this.savedBytes.value = undefined;
  }

  /** Ends whatever is under way. */
  cancel(): void {
    this.worker.stop();
    this.isLoaded = false;
    this.task = undefined;
    this.encoded.value = undefined;
  }

  private async makePlan(options: GifOptions): Promise<void> {
    const form = formOf(options, await this.subject);
    this.plan.value = await this.worker.call((worker) => worker.planGif(form));
    this.isStale.value = false;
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
      if (!this.isLoaded) await this.worker.call((worker) => worker.load(pattern));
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
