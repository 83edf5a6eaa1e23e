import { effect } from "@preact/signals";
import type { WorkbenchStatus } from "zeroplayer";
import { forgetLink } from "../../shell/data/links";
import { Slot } from "../../shell/data/storage";
import { openDialog } from "../../shell/dialogs/opened";
import { notify, reportError, withdraw } from "../../shell/notices";
import { playing, settled, status } from "./engine";
import { patternText } from "./pattern-text";
import { dialogs, panel } from "./ui";
import { parseWork, type Work } from "./work";

// Writing a pattern down holds up the engine, for seconds if it is large and disorderly. An edit is saved at once all
// the same. A run can be computed again, so its progress waits for a lull unless it is sure to be quick to write.
const SMALL_POPULATION = 200_000;
/** A run this short cannot have built much that is new. */
const SHORT_RUN_MS = 700;
const UNNOTICED_MS = 30;
const LARGE_TEXT = 1 << 20;
const SHORT_LULL_MS = 300;
const LONG_LULL_MS = 4000;
const WHILE_RUNNING_MS = 2000;
/** The engine spends at most one part in this many on being saved. */
const REST_PER_COST = 5;

const showKept = (): void => panel.show("library");

export const slot = new Slot<Work>({
  key: "life",
  noun: "Life work",
  version: 1,
  parse: parseWork,
  rescue: () => openDialog(dialogs.save),
  showKept,
});

/** Whose pattern is open. The welcome and a link become the user's own, and are saved, when they are first edited. */
export type Owner = "user" | "welcome" | "link";

/** Keeps the last state, in memory for a dead worker's sake and in storage for a reload's. */
class Autosave {
  latest: Work | undefined;
  owner: Owner = "welcome";
  /** The status when `latest` was taken. Missing while another pattern is being opened. */
  private taken: WorkbenchStatus | undefined;
  private next: { at: number; timer: number } | undefined;
  private adopting = Promise.resolve();
  private saving: Promise<void> | undefined;
  /** How long the pattern last took to write, and how long it has run since. */
  private cost = 0;
  private ranFor = 0;
  private runningAt: number | undefined;
  private restUntil = 0;

  /** Opens a pattern without that counting as an edit. Each waits its turn, or one would seem an edit of the other. */
  adopt(owner: Owner, open: () => Promise<Work>): Promise<void> {
    const adopted = this.adopting.then(() => this.adoptNow(owner, open));
    this.adopting = adopted.catch(() => undefined);
    return adopted;
  }

  private async adoptNow(owner: Owner, open: () => Promise<Work>): Promise<void> {
    const taken = this.taken;
    this.taken = undefined;
    try {
      this.latest = await open();
      this.owner = owner;
    } catch (error) {
      this.taken = taken;
      throw error;
    }
    this.taken = await settled();
  }

  /** Whether the welcome pattern is still as it came. */
  get isUntouched(): boolean {
    return this.owner === "welcome" && status.peek()?.edits === this.taken?.edits;
  }

  consider(now: WorkbenchStatus): void {
    const time = performance.now();
    const running = playing.peek() || now.progress !== undefined;
    if (this.runningAt !== undefined) this.ranFor += time - this.runningAt;
    this.runningAt = running ? time : undefined;
    const wait = this.saving || now.pressed ? undefined : this.waitBeforeSaving(now, running);
    const at = Math.max(time + (wait ?? 0), this.restUntil);
    // A lull starts afresh with every frame, but a run has frames all the time.
    if (wait !== undefined && running && this.next && this.next.at <= at) return;
    clearTimeout(this.next?.timer);
    this.next = wait === undefined ? undefined : { at, timer: window.setTimeout(() => this.flush(), at - time) };
  }

  private waitBeforeSaving(now: WorkbenchStatus, running: boolean): number | undefined {
    const { taken } = this;
    if (!taken) return undefined;
    if (now.edits !== taken.edits) return 0;
    const hasRun = now.generation !== taken.generation;
    if (!hasRun && JSON.stringify(now.view) === JSON.stringify(taken.view)) return undefined;
    const isSmall = Number(now.population) < SMALL_POPULATION;
    if (running) return isSmall ? WHILE_RUNNING_MS : undefined;
    return isSmall || (this.cost < UNNOTICED_MS && this.ranFor < SHORT_RUN_MS) ? SHORT_LULL_MS : LONG_LULL_MS;
  }

  /** Saves now, if anything has changed. */
  async flush(): Promise<void> {
    await this.saving;
    if (!this.next) return;
    clearTimeout(this.next.timer);
    this.next = undefined;
    this.saving = this.save().catch(reportError);
    await this.saving;
    this.saving = undefined;
    const now = status.peek();
    if (now) this.consider(now);
  }

  private async save(): Promise<void> {
    const [now, taken, last] = [status.peek(), this.taken, this.latest];
    if (!now || !taken || !last || now.pressed) return;
    const edited = now.edits !== taken.edits;
    this.taken = now;
    this.latest = { ...last, view: now.view };
    if (edited || now.generation !== taken.generation) {
      const began = performance.now();
      this.ranFor = 0;
      const pattern = await patternText("whole", "macrocell");
      // The engine may have run on since `now`, so the start is asked for unless that is both dear and likely needless.
      const isAtStart = now.generation === now.start && pattern.length > LARGE_TEXT;
      const start = isAtStart
        ? pattern
        : ((edited ? undefined : last.start) ?? (await patternText("start", "macrocell")));
      this.latest = { pattern, start: start === pattern ? undefined : start, view: now.view };
      this.cost = performance.now() - began;
      this.restUntil = performance.now() + (this.cost > UNNOTICED_MS ? this.cost * REST_PER_COST : 0);
    }
    if (edited) await this.takeOver();
    if (this.owner === "user") await slot.save(this.latest);
  }

  private async takeOver(): Promise<void> {
    const wasLink = this.owner === "link";
    this.owner = "user";
    if (!wasLink) return;
    forgetLink();
    withdraw("link");
    const action = { label: "Show", run: showKept };
    if (await slot.setAside()) notify("info", "Your earlier work is kept in the library.", { action, topic: "link" });
  }
}

export const autosave = new Autosave();

effect(() => {
  if (status.value) autosave.consider(status.value);
});
document.addEventListener("visibilitychange", () => autosave.flush());
