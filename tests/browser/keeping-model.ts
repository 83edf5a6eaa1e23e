// Plays a seeded sequence of actions on a game in two tabs, beside a model of which documents there must be.
import { expect, type Page, test } from "@playwright/test";
import fc from "fast-check";
import { YourWork } from "./your-work";

/**
 * What the model needs of a game. A state is a text that tells one document's content from any other, and that running
 * does not change. No action waits for its change to be stored.
 */
export interface Subject {
  /** Waits until the game is shown, after a visit or a reload. */
  ready(page: Page): Promise<void>;
  /** Opens a new document that Your work will list under this name, and returns its state. `before` is the last one's. */
  open(page: Page, name: string, before: string): Promise<string>;
  /** Each changes the document but not its name, and returns the state that follows. `serial` is new each time. */
  edits: Record<string, (page: Page, state: string, serial: number) => Promise<string>>;
  /** The edits that `undo` takes back, when one has just been made. */
  undoable: string[];
  /** What else a user may do, which must leave the document as it is. */
  distractions?: Record<string, (page: Page, serial: number) => Promise<void>>;
  undo(page: Page): Promise<void>;
  run(page: Page): Promise<void>;
  read(page: Page): Promise<string>;
}

interface Document {
  name: string;
  state: string;
  revision: number;
  isEdited: boolean;
}

interface Tab {
  page: Page;
  work: YourWork;
  document: Document;
  /** As this tab last saw the document. */
  state: string;
  revision: number;
  /** The state before the last action, if that was an edit. */
  undoesTo?: string;
}

const STEPS = 24;
/** MODEL_SEEDS=50 tries more sequences. */
export const SEEDS = Array.from({ length: Number(process.env.MODEL_SEEDS ?? 1) }, (_, index) => index + 1);

class Model {
  private readonly documents: Document[] = [];
  private serial = 0;
  private tab!: Tab;
  private other: Tab | undefined;

  constructor(private readonly subject: Subject) {}

  async start(page: Page): Promise<void> {
    await this.subject.ready(page);
    this.tab = await this.open(page, await this.subject.read(page));
  }

  /** `choice` picks among whatever there is to pick from. */
  actions(): Record<string, (choice: number) => Promise<unknown>> {
    const { subject } = this;
    const edits = Object.entries(subject.edits).map(([name, edit]) => [
      name,
      async () => {
        const { page, state } = this.tab;
        this.change(await edit(page, state, ++this.serial), subject.undoable.includes(name) ? state : undefined);
      },
    ]);
    const distractions = Object.entries(subject.distractions ?? {}).map(([name, act]) => [
      name,
      () => act(this.tab.page, ++this.serial),
    ]);
    return {
      ...Object.fromEntries(edits),
      ...Object.fromEntries(distractions),
      rename: (choice) => this.rename(choice),
      open: async () => (this.tab = await this.open(this.tab.page, this.tab.state)),
      undo: () => this.undo(),
      run: () => {
        this.tab.undoesTo = undefined;
        return subject.run(this.tab.page);
      },
      reload: () => this.reload(),
      reopen: (choice) => this.reopen(choice),
      "other tab": () => this.switchTabs(),
    };
  }

  /** Closes both tabs, and looks for every edited document from a new one. */
  async check(): Promise<void> {
    const { page } = this.tab;
    const [url, fresh] = [page.url(), await page.context().newPage()];
    await this.isShown();
    for (const tab of [this.tab, this.other]) await tab?.page.goto("about:blank");
    await fresh.goto(url);
    await this.subject.ready(fresh);
    const work = new YourWork(fresh);
    await work.show();
    const names = await work.names.allTextContents();
    await work.close();
    // Other kinds of document, such as rule files, are listed after the game's own.
    const count = this.documents.length;
    expect(names.slice(0, count).sort()).toEqual(this.documents.map(({ name }) => name).sort());
    expect(names.slice(count).filter((name) => /Document|Renamed/.test(name))).toEqual([]);
    const found = [];
    for (let index = 0; index < count; index++) {
      await work.open(index);
      found.push(await this.subject.read(fresh));
    }
    const edited = this.documents.filter(({ isEdited }) => isEdited).map(({ state }) => state);
    expect(edited.length).toBeGreaterThan(0);
    expect(found).toEqual(expect.arrayContaining(edited));
  }

  private async showing(page: Page, document: Document): Promise<Tab> {
    await expect.poll(() => this.subject.read(page)).toBe(document.state);
    return { page, work: new YourWork(page), document, state: document.state, revision: document.revision };
  }

  private async open(page: Page, before: string): Promise<Tab> {
    const name = `Document ${++this.serial}`;
    const document = { name, state: await this.subject.open(page, name, before), revision: 0, isEdited: false };
    this.documents.push(document);
    const tab = await this.showing(page, document);
    await expect.poll(() => tab.work.stored()).toContain(name);
    return tab;
  }

  private change(state: string, undoesTo: string | undefined): void {
    const { tab } = this;
    if (tab.revision !== tab.document.revision) {
      tab.document = { ...tab.document };
      this.documents.push(tab.document);
    }
    Object.assign(tab.document, { state, isEdited: true, revision: ++this.serial });
    Object.assign(tab, { state, revision: this.serial, undoesTo });
  }

  private async undo(): Promise<void> {
    const { page, undoesTo } = this.tab;
    if (undoesTo === undefined) return;
    await this.subject.undo(page);
    this.change(undoesTo, undefined);
  }

  private async reload(): Promise<void> {
    const { page, document } = this.tab;
    await this.isShown();
    await page.reload();
    await this.subject.ready(page);
    this.tab = await this.showing(page, document);
  }

  /** The user leaves as soon as they see their change, without waiting for it to be saved. */
  private isShown(): Promise<void> {
    return expect.poll(() => this.subject.read(this.tab.page), { intervals: [0] }).toBe(this.tab.state);
  }

  /** A copy has its original's name, so only a document without one can be picked out. */
  private namedAlone(): Document[] {
    return this.documents.filter(({ name }) => this.documents.filter((other) => other.name === name).length === 1);
  }

  private async rename(choice: number): Promise<void> {
    const documents = this.namedAlone();
    const document = documents[choice % documents.length];
    if (!document) return;
    const name = `Renamed ${++this.serial}`;
    await this.tab.work.rename(document.name, name);
    [document.name, this.tab.undoesTo] = [name, undefined];
  }

  private async reopen(choice: number): Promise<void> {
    const others = this.namedAlone().filter((it) => it !== this.tab.document);
    const document = others[choice % others.length];
    if (!document) return;
    await this.tab.work.open(document.name);
    this.tab = await this.showing(this.tab.page, document);
  }

  /** The second tab starts on the first one's document. */
  private async switchTabs(): Promise<void> {
    const { tab } = this;
    await tab.work.saved();
    if (!this.other) {
      const page = await tab.page.context().newPage();
      await page.goto(tab.page.url());
      await this.subject.ready(page);
      this.other = await this.showing(page, tab.document);
    }
    [this.tab, this.other] = [this.other, tab];
    await this.tab.page.bringToFront();
  }
}

/** `page` is on its way to the game. */
export async function playSequence(subject: Subject, page: Page, seed: number): Promise<void> {
  const model = new Model(subject);
  await model.start(page);
  const actions = model.actions();
  const edits = Object.keys(subject.edits);
  const names = fc.constantFrom(...Object.keys(actions), ...edits, ...edits, "reload", "other tab", "rename");
  for (const [name, choice] of fc.sample(fc.noBias(fc.tuple(names, fc.nat())), { seed, numRuns: STEPS })) {
    await test.step(name, async () => actions[name]?.(choice));
  }
  await model.check();
}
