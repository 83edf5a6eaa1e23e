import { effect } from "@preact/signals";
import type { Status } from "zeroplayer";
import { forgetLink } from "../shell/links";
import { notify, reportError, withdraw } from "../shell/notices";
import { Slot } from "../shell/storage";
import { playing, settled, status } from "./engine";
import { dialog, panel } from "./ui";
import { parseWork, patternText, type Work } from "./work";

const AFTER_LOOKING_MS = 300;
const WHILE_RUNNING_MS = 2000;
/** Writing the pattern down holds up the engine. A run is only interrupted for it while it takes less than this. */
const UNNOTICED_MS = 30;
/** The engine spends at most one part in this many on being saved. */
const REST_PER_COST = 5;

const showKept = (): void => panel.show("library");

export const slot = new Slot<Work>({
  key: "life",
  noun: "Life work",
  version: 1,
  parse: parseWork,
  rescue: () => (dialog.value = "save"),
  showKept,
});

/** Whose pattern is open. The welcome and a link become the user's own, and are saved, when they are first edited. */
export type Owner = "user" | "welcome" | "link";

/** Keeps the last state, in memory for a dead worker's sake and in storage for a reload's. */
class Autosave {
  latest: Work | undefined;
  owner: Owner = "welcome";
  /** The status when `latest` was taken. Missing while another pattern is being opened. */
  private taken: Status | undefined;
  private next: { at: number; timer: number } | undefined;
  private saving: Promise<void> | undefined;
  private cost = 0;
  private restUntil = 0;

  /** Opens a pattern without that counting as an edit. */
  async adopt(owner: Owner, open: () => Promise<Work>): Promise<void> {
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

  consider(now: Status): void {
    const { taken } = this;
    if (!taken || this.saving || now.pressed) return;
    const edited = now.edits !== taken.edits;
    const running = playing.peek() || now.progress !== undefined;
    const differs = now.generation !== taken.generation || JSON.stringify(now.view) !== JSON.stringify(taken.view);
    if (!edited && (!differs || (running && this.cost > UNNOTICED_MS))) return;
    const wait = edited ? 0 : running ? WHILE_RUNNING_MS : AFTER_LOOKING_MS;
    const at = Math.max(performance.now() + wait, this.restUntil);
    if (this.next && this.next.at <= at) return;
    clearTimeout(this.next?.timer);
    this.next = { at, timer: window.setTimeout(() => this.flush(), at - performance.now()) };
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
      const pattern = await patternText("whole", "macrocell");
      const knownStart = edited ? undefined : taken.generation === taken.start ? last.pattern : last.start;
      const start =
        now.generation === now.start ? undefined : (knownStart ?? (await patternText("start", "macrocell")));
      this.latest = { pattern, start, view: now.view };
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
