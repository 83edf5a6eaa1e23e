import * as v from "valibot";
import { copyText } from "../../shell/clipboard";
import { Collection } from "../../shell/documents/collection";
import type { Scope } from "../../shell/scope";
import type { EngineClient, EngineConnection } from "./engine";
import type { Opening } from "./opening";
import type { Candidate } from "./unpacking";

const SOURCE = "The pasted text";
const StampSchema = v.object({ pattern: v.string() });

/** Copying, pasting, and the selections that the user keeps as stamps. */
export class Clipboard {
  readonly stamps: Collection<{ pattern: string }>;
  /** The cells that are floating, or last floated. */
  private floated: Candidate | undefined;
  /** What was last copied here, for when the system's clipboard is closed to the page. */
  private copied = "";

  /** `isWelcome` says whether there is nothing of the user's to paste into. */
  constructor(
    private readonly scope: Scope,
    private readonly engine: EngineClient,
    private readonly opening: Opening,
    private readonly isWelcome: () => boolean,
  ) {
    this.stamps = new Collection(scope, "stamp", { version: 1, parse: (raw) => v.parse(StampSchema, raw) });
  }

  /** Floats a pattern under the pointer. */
  stamp(text: string, source: string): Promise<boolean> {
    return this.engine.transaction((worker) => this.insert(worker, { label: source, text, source }, false));
  }

  async useStamp(id: string): Promise<void> {
    const stamp = (await this.stamps.loaded()).find((each) => each.id === id);
    if (stamp) await this.stamp(stamp.content.pattern, stamp.name);
  }

  async keepStamp(name: string): Promise<void> {
    await this.stamps.add(name, { pattern: await this.engine.command((api) => api.copy()) });
  }

  async openFloating(): Promise<void> {
    if (this.floated) await this.opening.open(this.floated);
  }

  /** With nothing of the user's to paste into, a pattern from elsewhere is opened, with its rule and comments. */
  readonly paste = (text: string): Promise<boolean> => {
    if (text.replaceAll("\r", "") === this.copied) return this.stamp(text, SOURCE);
    return this.opening.pausing((worker) =>
      this.opening.readText(worker, text, SOURCE, (it, chosen) => this.insert(it, chosen, true)),
    );
  };

  async pasteFromSystem(): Promise<void> {
    const read = async () => navigator.clipboard.readText();
    const text = await read().catch(() => this.copied);
    if (text) await this.paste(text);
    else this.scope.notices.notify("info", "Nothing could be read from the clipboard. Try pasting with the keyboard.");
  }

  async copy(isCut: boolean): Promise<void> {
    const { notify } = this.scope.notices;
    const text = this.engine.command((api) => (isCut ? api.cut() : api.copy()));
    const isWritten = copyText(text).then(
      () => true,
      () => false,
    );
    this.copied = await text;
    if (await isWritten) notify("info", "Copied as RLE.");
    else
      notify(
        "warning",
        "The browser keeps the clipboard closed, so this copy can only be pasted with the Paste button.",
      );
  }

  private async insert(worker: EngineConnection, candidate: Candidate, mayOpen: boolean): Promise<boolean> {
    const { text, source, warnings = [] } = candidate;
    let shouldOpen = mayOpen && this.isWelcome();
    const paste = async () => {
      const pasted = await worker.command((api) => api.pasteText(text, mayOpen));
      [shouldOpen, this.floated] = [pasted.shouldOpen, candidate];
      if (!shouldOpen) this.opening.warn(`${source} was read, with warnings.`, [...warnings, ...pasted.warnings]);
    };
    if (!shouldOpen && !(await this.opening.reporting(source, paste))) return false;
    return !shouldOpen || this.opening.openWith(worker, candidate);
  }
}
