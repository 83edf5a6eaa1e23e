import { signal } from "@preact/signals";
import { transfer } from "comlink";
import { openDialog } from "../../shell/dialogs/opened";
import { ReportedError } from "../../shell/notices";
import { counted, messageOf } from "../../shell/text";
import { dialogs } from "../dialogs";
import type { PatternText } from "../workers/engine";
import { newJobWorker } from "./jobs";
import type { LifeSession } from "./session";

const MAX_WARNINGS_LISTED = 5;
const MAX_STEM = 80;
/** A worker that has read more than this is ended, to give its memory back. */
const MAX_IDLE_BYTES = 1 << 20;

/** One of the patterns in a file or a post. */
export interface Candidate {
  label: string;
  text: PatternText;
  /** What it came in, for messages. */
  source: string;
  /** For a pattern that has none. */
  name?: string;
  warnings?: string[];
}

/** Opens files and texts, each as a new document. */
export class Opening {
  /** The patterns that the user is asked to choose from, and what is done with the one chosen. */
  readonly choice = signal<{ candidates: Candidate[]; take(chosen: Candidate): unknown } | undefined>(undefined);
  private readonly jobs;
  /** The last pattern that could not be read, which a rule file may yet make readable. */
  private refused: Candidate | undefined;

  constructor(private readonly life: LifeSession) {
    this.jobs = newJobWorker(life, (message) => life.notices.notify("error", message));
  }

  /** Resolves to whether it opened. */
  open(candidate: Candidate): Promise<boolean> {
    return this.pausing(() => this.openNow(candidate));
  }

  /** Keeps the rule files among them, and opens the pattern. */
  readonly openFiles = (files: File[]): Promise<boolean> =>
    this.pausing(async () => {
      const candidates: Candidate[] = [];
      const rules: string[] = [];
      for (const file of files) {
        await this.reporting(file.name, async () => {
          const { maxFileBytes } = this.life.facts.peek();
          if (file.size > maxFileBytes) throw new Error(`a file may hold at most ${maxFileBytes >> 20} MiB`);
          const found = await this.unpack(new Uint8Array(await file.arrayBuffer()), file.name);
          const stem = (name: string) => name.replace(/^.*\/|(\.\w+)?(\.gz)?$/gi, "");
          const nameOf = (label: string) => stem(/\.zip$/i.test(file.name) ? label : file.name);
          const labelOf = (label: string) => (files.length > 1 && found.patterns.length === 1 ? file.name : label);
          candidates.push(...found.patterns.map((it) => ({ ...it, label: labelOf(it.label), name: nameOf(it.label) })));
          rules.push(...found.rules);
        });
      }
      if (candidates.length === 0 && rules.length > 0) return this.tellOfRules(rules);
      return this.choose(candidates, (chosen) => this.openNow(chosen));
    });

  /** The patterns in a file or a post. Its rule files are kept. Call it `exclusively`. */
  async unpack(content: PatternText, source: string): Promise<{ patterns: Candidate[]; rules: string[] }> {
    const isLarge = content.length > MAX_IDLE_BYTES;
    const sent = typeof content === "string" ? content : transfer(content, [content.buffer]);
    const unpacked = this.jobs.call((worker) => worker.unpack(sent, source));
    const { patterns, rules } = await unpacked.finally(() => isLarge && this.jobs.stop());
    for (const { name, text } of rules) await this.life.ruleFiles.keep(name, text);
    return { patterns: patterns.map((it) => ({ ...it, source })), rules: rules.map(({ name }) => name) };
  }

  /** Takes the only pattern, or lets the user choose. Call it `exclusively`, as it does `take`. */
  async choose(candidates: Candidate[], take: (chosen: Candidate) => Promise<boolean>): Promise<boolean> {
    const [first, second] = candidates;
    if (!second) return first ? take(first) : false;
    this.choice.value = { candidates, take: (chosen) => this.pausing(() => take(chosen)) };
    openDialog(dialogs.choose);
    return false;
  }

  /** Call it `exclusively`. */
  async openNow(candidate: Candidate): Promise<boolean> {
    const { text, name, source, warnings = [] } = candidate;
    const isOpen = await this.reporting(source, async () => {
      const more = await this.life.documents.open((engine) => engine.open(text, name));
      this.warn(`${source} was read, with warnings.`, [...warnings, ...more]);
    });
    if (isOpen) void this.life.autostart();
    this.refused = isOpen ? undefined : candidate;
    return isOpen;
  }

  /** Tells why a read failed. Resolves to whether it worked. */
  async reporting(source: string, read: () => Promise<unknown>): Promise<boolean> {
    try {
      await read();
      return true;
    } catch (error) {
      const extras = { details: [messageOf(error)], topic: "file" };
      if (!(error instanceof ReportedError)) this.life.notices.notify("error", `${source} could not be read.`, extras);
      return false;
    }
  }

  warn(headline: string, warnings: string[]): void {
    if (warnings.length === 0) return;
    const details = warnings.slice(0, MAX_WARNINGS_LISTED).map(messageOf);
    if (warnings.length > details.length) details.push(`And ${warnings.length - details.length} more.`);
    this.life.notices.notify("warning", headline, { details, topic: "warnings" });
  }

  /** A file name made from the pattern's. */
  async fileName(extension: string): Promise<string> {
    await this.life.settled();
    const stem = (this.life.about.peek()?.name ?? "").replace(/\.(rle|cells|life?|mc)$/i, "").trim();
    return `${stem.slice(0, MAX_STEM) || "pattern"}.${extension}`;
  }

  /** Runs a task exclusively. Playing stops only if it opens something. */
  private async pausing(task: () => Promise<boolean>): Promise<boolean> {
    const wasPlaying = this.life.playing.peek();
    this.life.playing.value = false;
    const isOpen = await this.life.exclusively(task);
    if (wasPlaying && !isOpen) this.life.play();
    return isOpen;
  }

  private async tellOfRules(names: string[]): Promise<boolean> {
    const [first = ""] = names;
    const { life, refused } = this;
    const action = refused
      ? { label: `Open ${refused.source}`, run: () => this.open(refused) }
      : { label: `Use ${first}`, run: () => life.ruleFiles.use(first) };
    const what = names.length > 1 ? `${counted(names.length, "rule")} are` : `The rule ${first} is`;
    life.notices.notify("info", `${what} kept in this browser.`, { action, topic: "file" });
    return false;
  }
}
