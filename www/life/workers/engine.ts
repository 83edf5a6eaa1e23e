import init, {
  type Edit,
  Editor,
  type LifeDocument,
  lifeFacts,
  type Part,
  type PatternFormat,
  type RuleChange,
  type Viewport,
} from "#wasm/life-page";
import { serve } from "../../shell/workers/serve";
import { Runner } from "./runner";

/** A pattern file's text, or the same in UTF-8. */
export type PatternText = string | Uint8Array;

const bytesOf = (text: PatternText) => (typeof text === "string" ? new TextEncoder().encode(text) : text);

/** The worker that holds the page's document. */
class Engine extends Runner<Editor> {
  private ruleFiles: string[] = [];

  facts() {
    return lifeFacts();
  }

  revision() {
    return { document: this.model.timeline(), edits: this.model.edits() };
  }

  draft() {
    return this.model.draft();
  }

  /** Returns the name inside each. */
  setRuleFiles(texts: string[]): string[] {
    this.ruleFiles = texts;
    return this.model.setRuleFiles(texts);
  }

  rename(name: string): void {
    this.change(() => this.model.rename(name));
  }

  edit(edits: Edit[]): void {
    this.change(() => {
      for (const edit of edits) this.model.edit(edit);
    });
  }

  changeRule(change: RuleChange, mayDrop: boolean) {
    return this.change(() => this.model.changeRule(change, mayDrop));
  }

  undo(redo: boolean): void {
    this.change(() => this.model.undo(redo));
  }

  /** Does nothing, and returns false, if that would go to another document. */
  undoWithin(redo: boolean): boolean {
    const isWithin = this.model.otherDocument(redo) === undefined;
    if (isWithin) this.undo(redo);
    return isWithin;
  }

  open(text: PatternText, name?: string): string[] {
    return this.change(() => this.model.open(bytesOf(text), name));
  }

  clear(): void {
    this.change(() => this.model.clear());
  }

  restore(document: LifeDocument, name: string | undefined, earlier: number[]): void {
    this.change(() => this.model.restore(document, name, Uint32Array.from(earlier)));
  }

  /** The document to store, any that edits have replaced, and a picture. */
  snapshot(withPresent: boolean, thumbnail: Viewport) {
    const document = this.model.document(withPresent);
    const replaced = [];
    for (let next = this.model.takeReplaced(); next; next = this.model.takeReplaced()) replaced.push(next);
    return { document, replaced, picture: this.model.thumbnail(thumbnail) };
  }

  paste(text: PatternText, mayOpen: boolean) {
    return this.change(() => this.model.paste(bytesOf(text), mayOpen));
  }

  /** A cut is one call, so that the selection cannot change between its halves. */
  copy(isCut: boolean): string {
    const text = this.change(() => this.model.copy());
    if (isCut) this.edit(["clearInside"]);
    return text;
  }

  save(part: Part, format: PatternFormat): string {
    return this.model.save(part, format);
  }

  /** A part as macrocell, with its generation and the format that the document was first read from. */
  capture(part: Part) {
    return { pattern: this.save(part, "macrocell"), generation: this.model.generation(), source: this.model.source() };
  }

  paletteIcons() {
    return this.model.paletteIcons();
  }

  region(part: Part) {
    return this.model.region(part);
  }

  /** Another pattern, fitted to a small canvas. */
  preview(text: PatternText, viewport: Viewport) {
    const editor = new Editor();
    try {
      editor.setRuleFiles(this.ruleFiles);
      editor.apply({ resize: viewport });
      editor.open(bytesOf(text));
      return editor.frame();
    } finally {
      editor.free();
    }
  }
}

export type { Engine };

serve(init, () => new Engine(new Editor()));
