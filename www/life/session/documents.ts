import { computed, signal } from "@preact/signals";
import type { LifeDocument, ViewerStatus } from "#wasm/life-page";
import welcome from "../../../patterns/life/gosper-glider-gun.rle?raw";
import { openDialog } from "../../shell/dialogs/opened";
import { thumbnailOf } from "../../shell/documents/thumbnail";
import { type Snapshot, Work } from "../../shell/documents/work";
import { prefersReducedMotion } from "../../shell/environment";
import { download } from "../../shell/files";
import { ReportedError } from "../../shell/notices";
import { isPhone } from "../../shell/panel";
import { dialogs } from "../dialogs";
import { paintPreview, previewViewport } from "../viewer/preview";
import { LIFE_FORMAT, type StoredLife } from "./document-format";
import type { LifeSession, Request } from "./session";

// An edit is stored at once. So is the generation, since a run can be computed again. The cells of that generation
// only save time, and writing a large pattern holds up the engine, so they wait until it is idle.
const SMALL_POPULATION = 200_000;
const IDLE_MS = { small: 250, large: 1000 };
/** While it runs, the document is stored this often, or less often if it is large. */
const RUNNING_MS = 1000;
const CHARACTERS_PER_MS = 1000;
const THUMBNAIL = previewViewport(96, 96);
/** A cell, in the units of a view. */
const CELL = 1 << 16;

/** The gun, set back so that its gliders cross the canvas. */
function welcomeDocument(): LifeDocument {
  const [x, y, zoom] = isPhone() ? [20, 14, 3] : [26, 16, 3.6];
  return { keyframes: [{ kind: "cells", pattern: welcome }], view: { x: `${x * CELL}`, y: `${y * CELL}`, zoom } };
}

const placeOf = ({ generation, view, tracking }: ViewerStatus): string => JSON.stringify([generation, view, tracking]);

/** Ties the worker's editor to the stored documents: saves it, and moves it from one document to another. */
export class Documents {
  readonly work: Work<StoredLife>;
  private readonly isSwitching = signal(false);
  private readonly timeline = signal(0);
  /** Whether the last frame is of the present document. */
  readonly isShown = computed(() => !this.isSwitching.value && this.life.timeline.value === this.timeline.value);
  /** The worker's, as of its last reply. */
  private revision = { timeline: 0, edits: 0 };
  private uncheckedRequests = 0;
  /** The document that each timeline in the undo history belongs to. */
  private readonly ids = new Map<number, string>();
  /** As last stored or shown, for when the worker dies. */
  private latest = welcomeDocument();
  /** The document as changed since the last snapshot, if it is small. It arrives before any frame shows the change. */
  private changed: LifeDocument | undefined;
  /** Set while work that an edit replaced is being stored. Until then, its only copy is the stored document. */
  private isKeepingReplaced = false;
  /** Set from the worker's death until its successor holds the document. */
  private isLost = false;
  /** `unused` is the welcome as it plays by itself, which is not worth storing. */
  private readonly welcome = signal<"unused" | "unedited" | undefined>(undefined);
  private place: string | undefined;
  private pending: { timer: number; isRunning: boolean } | undefined;
  private wantsPresent = false;
  /** Whether the comments have a script that has been typed and not yet carried out. */
  hasTypedScript = false;

  constructor(private readonly life: LifeSession) {
    this.work = new Work<StoredLife>(life, "life", {
      ...LIFE_FORMAT,
      snapshot: () => this.snapshot(),
      draft: () => this.draft(),
      show: (content, name) => this.show(content, name),
      finish: () => this.finishHere(),
      whileOpening: (shown) => life.exclusively(() => shown),
      showWelcome: () => this.showWelcome(),
      rename: (name) => life.describe({ name }),
      thumbnail: (content) => this.thumbnail(content),
      rescue: () => openDialog(dialogs.save),
      related: {
        rule: { label: "Rule", open: ({ name }) => life.ruleFiles.use(name) },
        search: {
          label: "Search",
          open: async ({ id }) => {
            await (await import("../search/search")).Search.of(life).show(id);
            life.panel.show("search");
          },
        },
        stamp: { label: "Stamp", open: ({ id }) => life.clipboard.useStamp(id) },
      },
    });
  }

  /** Whether the welcome pattern is shown, and no cell of it is the user's. */
  get isWelcome(): boolean {
    return this.welcome.value !== undefined;
  }

  start(): Promise<void> {
    const options = { signal: this.life.ended };
    // Before the work's own listeners, so that its draft has the last place.
    addEventListener("pagehide", () => this.savePlace(), options);
    document.addEventListener("visibilitychange", () => this.savePlace(), options);
    addEventListener("beforeunload", (event) => this.uncheckedRequests > 0 && event.preventDefault(), options);
    this.life.own(() => clearTimeout(this.pending?.timer));
    return this.work.start();
  }

  /** The user has run or looked at the pattern. */
  noteUse(): void {
    if (this.welcome.peek()) this.welcome.value = "unedited";
  }

  /** Call it as a move is sent. A document's first frame is otherwise taken to show the place that is stored. */
  noteMove(): void {
    this.place ??= "";
  }

  /** Call it after sending a request that may be an edit. */
  async checkForEdits(): Promise<void> {
    this.uncheckedRequests++;
    try {
      const before = this.revision;
      const { isNew, draft, ...now } = await this.life.call((engine) => engine.revision());
      if (isNew) this.changed = draft;
      const hasEdit = now.edits > Math.max(before.edits, this.revision.edits);
      [this.revision, this.timeline.value] = [now, now.timeline];
      if (!hasEdit) return;
      this.welcome.value = undefined;
      this.work.edited();
    } finally {
      this.uncheckedRequests--;
    }
  }

  /** Has the generation and the view stored, when they have changed. */
  follow(status: ViewerStatus): void {
    if (status.timeline !== this.revision.timeline) return;
    const isRunning = this.life.playing.peek() || status.progress !== undefined;
    const [before, place] = [this.place, placeOf(status) + isRunning];
    this.place = place;
    if (this.welcome.peek() === "unused") return;
    if (before === undefined || place === before || (isRunning && this.pending?.isRunning)) return;
    const isSmall = Number(status.population) < SMALL_POPULATION;
    if (!isRunning && this.pending?.isRunning) this.work.moved();
    const size = this.latest.keyframes.reduce((sum, { pattern }) => sum + pattern.length, 0);
    const wait = isRunning ? RUNNING_MS + size / CHARACTERS_PER_MS : IDLE_MS[isSmall ? "small" : "large"];
    const save = () => {
      this.wantsPresent = isSmall || !isRunning;
      this.savePlace();
    };
    clearTimeout(this.pending?.timer);
    this.pending = { timer: window.setTimeout(save, wait), isRunning };
  }

  /** Starts a new document with what `load` shows. Call it `exclusively`. */
  open<Result>(load: Request<Result>): Promise<Result> {
    return this.work.open(() => this.switchTo(load));
  }

  clear(): Promise<void> {
    this.life.playing.value = false;
    return this.life.exclusively(() => this.open((engine) => engine.clear()));
  }

  /** Undo, or redo. Across an opening, it goes to the other document. */
  undo(redo: boolean): Promise<void> {
    const { life } = this;
    life.playing.value = false;
    return life.exclusively(async () => {
      life.typedAbout.value = undefined;
      const other = await life.callAndKeep((engine) => engine.undo(redo, false));
      if (other === undefined) return;
      await this.work.resume(this.ids.get(other) ?? "", () => this.switchTo((engine) => engine.undo(redo, true)));
    });
  }

  /** The worker has died, and all that it held is gone. */
  async recover(reason: string): Promise<void> {
    const { life, latest } = this;
    if (this.isLost || !life.isReady.peek()) {
      const run = () => download("pattern.mc", latest.keyframes.at(-1)?.pattern ?? "");
      const action = life.isReady.peek() ? { label: "Download the last state", run } : undefined;
      return life.notices.notify("error", `The engine stopped and could not be restarted: ${reason}.`, { action });
    }
    this.isLost = true;
    this.revision = { timeline: 0, edits: 0 };
    life.setUp();
    // Running on from the last keyframe might only stop it again.
    await this.switchTo((engine) => engine.restore({ ...latest, generation: undefined }));
    this.isLost = false;
    const restored = `The last saved state, at generation ${(await life.settled()).generation}, has been restored.`;
    life.notices.notify("error", `The engine stopped: ${reason}.`, { details: [restored], topic: "engine" });
  }

  private savePlace(): void {
    if (!this.pending) return;
    clearTimeout(this.pending.timer);
    this.pending = undefined;
    this.work.moved();
  }

  /** Ends any drag, and reports all that the document has not been stored with. */
  private async finishHere(): Promise<void> {
    // Before the first document there is nothing to finish, and no frame to show.
    if (!this.life.isReady.peek()) return;
    await this.life.callAndKeep((engine) => engine.edit(["release"])).catch(() => undefined);
    this.savePlace();
  }

  private async switchTo<Result>(load: Request<Result>): Promise<Result> {
    const { life } = this;
    const left = { timeline: this.revision.timeline, id: this.work.id.peek() };
    this.isSwitching.value = true;
    const result = await life.callAndKeep(load).finally(() => (this.isSwitching.value = false));
    this.ids.set(left.timeline, left.id);
    this.hasTypedScript = false;
    clearTimeout(this.pending?.timer);
    [this.welcome.value, this.place, this.pending, life.typedAbout.value] = [
      undefined,
      undefined,
      undefined,
      undefined,
    ];
    for (const topic of ["file", "warnings"]) life.notices.withdraw(topic);
    return result;
  }

  private async show(content: StoredLife, name: string | undefined): Promise<void> {
    this.life.playing.value = false;
    await this.switchTo((engine) => engine.restore(content, name));
    this.latest = content;
    if (content.hasTypedScript) void this.finishTypedScript();
    // A link, as opposed to a stored document.
    if (name === undefined) void this.life.autostart();
  }

  /** Carries the script out once the document is back at its generation, as leaving the field would have. */
  private async finishTypedScript(): Promise<void> {
    this.hasTypedScript = true;
    let isRunning = true;
    while (isRunning && this.hasTypedScript) isRunning = (await this.life.settled()).progress !== undefined;
    if (this.hasTypedScript) this.life.applyScript();
  }

  private async showWelcome(): Promise<void> {
    await this.show(welcomeDocument(), undefined);
    this.welcome.value = "unused";
    if (!prefersReducedMotion.value) this.life.play();
  }

  private async snapshot(): Promise<Snapshot<StoredLife>> {
    const { wantsPresent: withPresent, hasTypedScript } = this;
    this.wantsPresent = false;
    try {
      if (this.isLost) throw new ReportedError();
      const { document, replaced, picture } = await this.life.call((engine) => engine.snapshot(withPresent, THUMBNAIL));
      [this.latest, this.changed, this.isKeepingReplaced] = [document, undefined, true];
      for (const earlier of replaced) await this.keep(earlier);
      this.isKeepingReplaced = false;
      const thumbnail = thumbnailOf(paintPreview(picture, THUMBNAIL, this.life.settings.theme.peek()));
      const content = hasTypedScript ? { ...document, hasTypedScript } : document;
      return { name: document.about?.name ?? "", content, thumbnail };
    } catch (error) {
      if (!(error instanceof ReportedError)) throw error;
      return { name: this.latest.about?.name ?? "", content: this.latest };
    }
  }

  private async keep(content: LifeDocument): Promise<void> {
    const name = `${content.about?.name || "Untitled"} (earlier)`;
    await this.work.keep({ name, content });
    this.life.notices.notify("info", `That replaced some of your work, which is kept in Your work as “${name}”.`);
  }

  private draft(): { name?: string; content: Partial<StoredLife> } {
    const status = this.life.status.peek();
    const isOwn = status?.timeline === this.revision.timeline;
    const changed = this.isKeepingReplaced ? undefined : this.changed;
    const about = this.life.typedAbout.peek() ?? changed?.about ?? (isOwn ? this.life.about.peek() : undefined);
    const place = isOwn && { generation: status.generation, end: status.end, view: status.view };
    const described = about && { about, hasTypedScript: this.hasTypedScript };
    return { name: about?.name, content: { ...changed, ...place, ...described } };
  }

  private async thumbnail({ keyframes }: LifeDocument): Promise<string | undefined> {
    const frame = await this.life.call((engine) => engine.preview(keyframes.at(-1)?.pattern ?? "", THUMBNAIL));
    return thumbnailOf(paintPreview(frame, THUMBNAIL, this.life.settings.theme.peek()));
  }
}
