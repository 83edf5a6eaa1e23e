import { computed, type Signal, signal, untracked } from "@preact/signals";
import { download } from "../files";
import { ReportedError } from "../notices";
import { address, type Game, markAddress } from "../route";
import type { Session } from "../session";
import { causeOf, messageOf } from "../text";
import { contentOf, type Document, type Format, type Header, headerOf, newHeader, newId, titleOf } from "./document";
import { Saver } from "./saver";
import { type Change, documents } from "./store";
import { attempt, TabMemory } from "./tab-memory";

export interface Snapshot<Content> {
  name: string;
  content: Content;
  /** From `thumbnailOf`. */
  thumbnail?: string;
}

/** What a game does for its documents. `show`, `showWelcome` and a load given to `open` must not call `edited`. */
export interface Editor<Content> extends Format<Content> {
  /** The document as it stands, with every change that has been reported so far. */
  snapshot(): Promise<Snapshot<Content>>;
  /** What is known without waiting, as the page closes with changes unsaved. It is laid over the last snapshot. */
  draft?(): { name?: string; content: Partial<Content> };
  /** Reports every change that is still under way, since another document is about to be shown. */
  finish?(): Promise<void>;
  /** Shows a stored document, whose name may be newer than its content, or a link, which has no name. */
  show(content: Content, name: string | undefined): Promise<void>;
  /** Shows what a first visit does. It is stored only once it changes. */
  showWelcome(): Promise<void>;
  /** Hears at once that the user has asked for a stored document or a link. `shown` never rejects. */
  whileOpening?(shown: Promise<unknown>): void;
  /** Renames the document that is shown. */
  rename(name: string): unknown;
  /** For a document that was stored without one. */
  thumbnail?(content: Content): Promise<string | undefined>;
  /** Offered when storage fails: lets the user take the work as a file. */
  rescue(): unknown;
  /** Other kinds of document that the game lists, and how it opens one. */
  related?: Record<string, { label: string; open(document: Document): unknown }>;
}

/** The document that a game shows in this tab: which one it is, saving it, and moving to another. */
export class Work<Content extends object> {
  private readonly header: Signal<Header>;
  readonly id = computed(() => this.header.value.id);
  private readonly memory: TabMemory;
  private readonly saver = new Saver(
    (change) => this.save(change),
    (error) => this.tellUnsaved(`This work could not be saved: ${causeOf(error)}.`),
  );
  /** The content when it was last read or written, unless that was in an older version, which no draft may mix with. */
  private last: Content | undefined;
  /** The documents that this tab has shown, as it last saved them. */
  private readonly left = new Map<string, Header>();
  /** While another document is being loaded, what the game holds belongs to neither. */
  private isLoading = false;
  private hasRefusedToLeave = false;

  constructor(
    private readonly session: Session,
    readonly game: Game,
    readonly editor: Editor<Content>,
  ) {
    this.header = signal(this.newHeader());
    this.memory = new TabMemory(game);
  }

  /** Shows the address's link, or else this tab's document, the last one used, or the welcome. Call it once. */
  async start(): Promise<void> {
    this.watchPage();
    let seen = address.peek();
    const { link, document } = seen.game === this.game ? seen : { link: undefined, document: undefined };
    const recovered = await this.recoverDrafts();
    if (!(link && (await this.showLink(link)))) await this.showFirstOf([recovered, document, ...this.memory.shown()]);
    this.session.effect(() => {
      const now = address.value;
      if (now !== seen && now.game === this.game) untracked(() => this.session.notices.perform(() => this.follow(now)));
      seen = now;
    });
  }

  /** Reports a change that must not be lost. */
  edited(): void {
    this.saver.mark("edit");
  }

  /** Reports a change of view, or of place on the timeline. */
  moved(): void {
    this.saver.mark("move");
  }

  /** Settles when all that has been reported is stored. */
  flush(): Promise<void> {
    return this.saver.afterSaving(async () => {});
  }

  /** Saves the present document, and makes what `load` shows a new one. If that throws, the present one stays. */
  async open<Result>(load: () => Promise<Result>): Promise<Result> {
    return this.replace(async () => {
      const result = await load();
      this.adopt(this.newHeader(), undefined);
      this.moved();
      return result;
    });
  }

  /**
   * Like `open`, for a `load` that goes back to a document as this tab left it, as Undo does. One that is unknown or in
   * the bin is replaced by a new one.
   */
  resume<Result>(id: string, load: () => Promise<Result>): Promise<Result> {
    return this.replace(async () => {
      const left = this.left.get(id);
      const isKept = (await documents.list([this.game])).some((header) => header.id === left?.id && !header.binnedAt);
      const result = await load();
      this.adopt(left && isKept ? left : this.newHeader(), undefined);
      this.moved();
      return result;
    });
  }

  /** Stores a further document, without showing it. */
  async keep(snapshot: Snapshot<Content>): Promise<void> {
    await documents.save({ ...this.newHeader(), isEdited: true, ...snapshot }, "edit");
  }

  /** Shows a stored document, which also takes it out of the bin. Resolves to false if there is none with this id. */
  reopen(id: string): Promise<boolean> {
    const shown = this.replace(async () => {
      const document = await documents.read(id);
      if (document?.kind !== this.game) return false;
      try {
        const content = contentOf(document, this.editor);
        await this.editor.show(content, document.name);
        const { version } = this.editor;
        const header = { ...headerOf(document), version, writer: newId() };
        this.adopt(header, document.version === version ? content : undefined);
      } catch (error) {
        if (!(error instanceof ReportedError)) this.tellUnreadable(document, error);
        throw new ReportedError(causeOf(error));
      }
      if (document.binnedAt) await documents.amend(id, { binnedAt: undefined });
      return true;
    });
    this.editor.whileOpening?.(shown.catch(() => undefined));
    return shown;
  }

  async rename(id: string, name: string): Promise<void> {
    if (id !== this.id.peek()) return documents.amend(id, { name });
    await this.editor.rename(name);
    this.edited();
    await this.flush();
  }

  /** Moves a document to the bin. If it is the one shown, the last changed of the others takes its place. */
  async bin(id: string): Promise<void> {
    await this.flush();
    await documents.amend(id, { binnedAt: Date.now() });
    if (id === this.id.peek()) await this.showFirstOf([]);
  }

  /** A link to this page that carries the content. Throws `LinkTooLarge`. */
  async link(content: Content): Promise<string> {
    const { encodeLink } = await import("../data/link-format");
    return new URL(`#${this.game}/${await encodeLink(content, this.editor.version)}`, location.href).href;
  }

  /** Stores the drafts of tabs that have closed. Resolves to the id of this tab's own, if it left one. */
  async recoverDrafts(): Promise<string | undefined> {
    let own: string | undefined;
    for (const { draft, isOwn } of this.memory.drafts()) {
      const { hasEdit, ...document } = draft;
      const stored = await documents.read(draft.id);
      const base = stored?.version === draft.version ? attempt(() => contentOf(stored, this.editor)) : undefined;
      const whole = { ...document, content: { ...base, ...draft.content } };
      if (attempt(() => contentOf(whole, this.editor))) {
        const { id } = await documents.save(whole, hasEdit ? "edit" : "move");
        if (isOwn) own = id;
      }
      const isForNewerRelease = draft.version > this.editor.version;
      if (!documents.failure.peek() && !isForNewerRelease) this.memory.dropDraft(draft.writer);
    }
    return own;
  }

  private newHeader(): Header {
    return newHeader(this.game, this.editor.version);
  }

  private async replace<Result>(load: () => Promise<Result>): Promise<Result> {
    if (this.editor.finish) await this.editor.finish();
    return this.saver.afterSaving(async (isSaved) => {
      this.hasRefusedToLeave = !isSaved && !this.hasRefusedToLeave;
      if (this.hasRefusedToLeave) throw new Error("the present work is not saved. Try again to go on without it");
      this.isLoading = true;
      return load().finally(() => (this.isLoading = false));
    });
  }

  private adopt(header: Header, content: Content | undefined): void {
    this.left.set(this.id.peek(), this.header.peek());
    this.header.value = header;
    this.last = content;
    this.session.notices.withdraw("copy");
    this.remember();
  }

  private remember(): void {
    this.memory.show(this.id.peek());
    markAddress(this.game, this.id.peek());
  }

  private async save(change: Change): Promise<void> {
    if (this.session.ended.aborted) return;
    const snapshot = await this.editor.snapshot();
    const before = this.header.peek();
    const edit = change === "edit" && { isEdited: true, changedAt: Date.now() };
    this.last = snapshot.content;
    const saved = await documents.save({ ...before, thumbnail: undefined, ...edit, ...snapshot }, change);
    this.header.value = { ...saved, writer: before.writer };
    if (!documents.failure.peek()) this.session.notices.withdraw("unsaved");
    if (saved.id === before.id) return;
    this.left.set(before.id, this.header.peek());
    this.remember();
    const text = `Another tab has changed ${titleOf(saved)}, so this tab now has a copy. Both are in Your work.`;
    this.session.notices.notify("warning", text, { topic: "copy" });
  }

  /** Falls back on the last changed document, and then on the welcome. */
  private async showFirstOf(ids: (string | undefined)[]): Promise<void> {
    const kept = (await documents.list([this.game])).filter(({ binnedAt }) => !binnedAt).map(({ id }) => id);
    const id = ids.find((id) => id && kept.includes(id)) ?? kept[0];
    if (!(id && (await this.reopen(id).catch(() => false)))) await this.showWelcome();
  }

  private async showWelcome(): Promise<void> {
    await this.replace(async () => {
      await this.editor.showWelcome();
      this.adopt(this.newHeader(), undefined);
    });
  }

  /** Resolves to whether it could be shown. */
  private showLink(link: string): Promise<boolean> {
    const shown = this.open(async () => {
      const { decodeLink } = await import("../data/link-format");
      return this.editor.show(await decodeLink(link, this.editor), undefined);
    });
    const told = shown.catch(this.session.notices.report);
    this.editor.whileOpening?.(told);
    return shown.then(
      () => true,
      () => false,
    );
  }

  /** A link has been followed, or the user has gone back or forward to where another document was shown. */
  private async follow({ link, document }: typeof address.value): Promise<void> {
    if (link) await this.showLink(link);
    else await this.flush();
    if (!link && document && document !== this.id.peek() && !(await this.reopen(document))) await this.showWelcome();
    this.remember();
  }

  private watchPage(): void {
    const options = { signal: this.session.ended };
    const askFirst = (event: Event) => {
      if (this.saver.unsaved === "edit" || documents.hasUnstoredEdits) event.preventDefault();
    };
    addEventListener("beforeunload", askFirst, options);
    addEventListener("pagehide", () => this.keepDraft(), options);
    addEventListener("pageshow", () => this.memory.dropDraft(this.header.peek().writer), options);
    document.addEventListener("visibilitychange", () => this.flush(), options);
    this.session.effect(() => {
      const failure = documents.failure.value;
      if (failure) this.tellUnsaved(`The browser's storage is ${failure}, so your work is not being saved.`);
      else this.session.notices.withdraw("unsaved");
    });
  }

  private keepDraft(): void {
    if (!this.saver.unsaved || this.isLoading) return;
    const header = this.header.peek();
    const { name = header.name, content = {} } = this.editor.draft?.() ?? {};
    const hasEdit = this.saver.unsaved === "edit";
    const draft = { ...header, ...(hasEdit && { isEdited: true, changedAt: Date.now() }), name, hasEdit };
    // Web storage is small. For a large document, the stored content stands in for the last snapshot.
    if (!this.memory.keepDraft({ ...draft, content: { ...this.last, ...content } })) {
      this.memory.keepDraft({ ...draft, content });
    }
  }

  private tellUnsaved(text: string): void {
    const action = { label: "Save a file", run: () => this.editor.rescue() };
    this.session.notices.notify("warning", text, { topic: "unsaved", action });
  }

  private tellUnreadable(document: Document, error: unknown): void {
    const action = { label: "Download it", run: () => download("unreadable.json", JSON.stringify(document)) };
    const text = `${titleOf(document)} could not be opened, and stays in Your work.`;
    this.session.notices.notify("warning", text, { details: [messageOf(error)], action, topic: "unreadable" });
  }
}
