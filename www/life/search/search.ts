import { signal } from "@preact/signals";
import * as v from "valibot";
import type { SearchFilter, SearchView } from "#wasm/npm";
import { contentOf, type Document, type Format, type Header, newHeader, newId } from "../../shell/documents/document";
import { documents } from "../../shell/documents/store";
import { attempt } from "../../shell/documents/tab-memory";
import { ReportedError } from "../../shell/notices";
import { messageOf } from "../../shell/text";
import { WorkerHost } from "../../shell/workers/host";
import type { LifeSession } from "../session/session";
import type { SearchWorker } from "./worker";

const KIND = "search";
/** Where a tab remembers which search it shows. */
const SHOWN = "zeroplayer/search";
/** The table is drawn, and the search stored, this often. */
const REFRESH_MS = 500;
const RATE_WINDOW_MS = 4000;
export const PAGE_ROWS = 30;

/** `census` is as `life --search --json` prints it, and is checked by the worker that opens it. */
const Content = v.object({ seed: v.string(), census: v.looseObject({}) });
type Content = v.InferOutput<typeof Content>;
const FORMAT: Format<Content> = { version: 1, parse: (raw) => v.parse(Content, raw) };

/** The soup search of a session. It runs on while other tabs of the panel are shown. */
export class Search {
  private static readonly all = new WeakMap<LifeSession, Search>();

  /** Missing while no search is open. */
  readonly view = signal<SearchView | undefined>(undefined);
  readonly filter = signal<SearchFilter>({ prefix: "", rarestFirst: false, limit: PAGE_ROWS });
  readonly symmetries = signal<string[]>([]);
  readonly isReady = signal(false);
  readonly isRunning = signal(false);
  /** Soups a second, while it runs. */
  readonly rate = signal<number | undefined>(undefined);
  readonly error = signal("");

  private readonly keeper = this.newWorker();
  private runners: WorkerHost<SearchWorker>[] = [];
  private open: { header: Header; seed: string; storedSoups: number } | undefined;
  private history: { time: number; soups: number }[] = [];
  private timer: number | undefined;
  /** Opening, starting and storing happen one after another. */
  private queue: Promise<unknown> = Promise.resolve();

  static of(life: LifeSession): Search {
    const search = Search.all.get(life) ?? new Search(life);
    Search.all.set(life, search);
    return search;
  }

  private constructor(life: LifeSession) {
    life.own(() => this.stopRunners());
    life.own(() => this.keeper.stop());
    void this.inTurn(() => this.restore()).finally(() => (this.isReady.value = true));
  }

  /** Starts a new document. Without a seed, it makes one up. */
  start(rule: string, symmetry: string, typedSeed: string): Promise<void> {
    return this.inTurn(async () => {
      if (this.open) return;
      const seed = typedSeed || `${newId().split("-")[0]}_`;
      const census = await this.keeper.call((worker) => worker.emptyCensus(rule, symmetry));
      await this.load(newHeader(KIND, FORMAT.version), seed, census);
      this.startRunners();
    });
  }

  /** Shows a stored search, paused. */
  show(id: string): Promise<void> {
    return this.inTurn(async () => {
      await this.finish();
      await this.read(await documents.read(id));
    });
  }

  resume(): Promise<void> {
    return this.inTurn(async () => {
      await this.keeper.call((worker) => worker.release());
      this.startRunners();
    });
  }

  pause(): Promise<void> {
    return this.inTurn(async () => {
      this.stopRunners();
      await this.refresh();
    });
  }

  /** Leaves this search in Your work, to start another. */
  close(): Promise<void> {
    return this.inTurn(() => this.finish());
  }

  setFilter(changes: Partial<SearchFilter>): Promise<void> {
    this.filter.value = { ...this.filter.value, limit: PAGE_ROWS, ...changes };
    return this.inTurn(() => this.refresh(), false);
  }

  census(): Promise<string> {
    return this.keeper.call((worker) => worker.census());
  }

  soup(seed: string): Promise<string> {
    return this.keeper.call((worker) => worker.soup(seed));
  }

  private inTurn(task: () => Promise<void>, clearsError = true): Promise<void> {
    const run = async () => {
      if (clearsError) this.error.value = "";
      await task().catch((error) => this.fail(error));
    };
    const done = this.queue.then(run);
    this.queue = done;
    return done;
  }

  private fail(error: unknown): void {
    if (error instanceof ReportedError) return;
    this.stopRunners();
    this.error.value = messageOf(error);
  }

  private newWorker(): WorkerHost<SearchWorker> {
    return new WorkerHost<SearchWorker>(
      () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
      (reason) => {
        // What was last stored is whole, whichever worker it was.
        this.stopRunners();
        this.open = undefined;
        void this.inTurn(() => this.restore()).then(() => this.fail(new Error(`the search stopped (${reason})`)));
      },
    );
  }

  /** Shows this tab's search, or else the last that was changed. */
  private async restore(): Promise<void> {
    this.symmetries.value = await this.keeper.call((worker) => worker.symmetries());
    const kept = (await documents.list([KIND])).filter(({ binnedAt }) => !binnedAt);
    const shown = attempt(() => sessionStorage.getItem(SHOWN));
    const header = typeof shown === "string" ? kept.find(({ id }) => id === shown) : kept[0];
    if (header) await this.read(await documents.read(header.id));
    else this.view.value = undefined;
  }

  private async read(document: Document | undefined): Promise<void> {
    if (!document) return;
    const { seed, census } = contentOf(document, FORMAT);
    const { content: _, ...header } = document;
    await this.load({ ...header, writer: newId() }, seed, JSON.stringify(census));
    if (header.binnedAt) await documents.amend(header.id, { binnedAt: undefined });
  }

  private async load(header: Header, seed: string, census: string): Promise<void> {
    await this.keeper.call((worker) => worker.open(census, seed));
    const view = await this.keeper.call((worker) => worker.view(this.filter.peek()));
    const name = header.name || `Search in ${view.rule}${view.symmetry === "C1" ? "" : `, ${view.symmetry}`}`;
    this.open = { header: { ...header, name }, seed, storedSoups: view.soups };
    this.view.value = view;
    attempt(() => sessionStorage.setItem(SHOWN, header.id));
  }

  private async finish(): Promise<void> {
    this.stopRunners();
    await this.refresh();
    [this.open, this.view.value] = [undefined, undefined];
    attempt(() => sessionStorage.setItem(SHOWN, ""));
  }

  /** Stores what has been counted, and then shows it, so that nothing shown can be lost. */
  private async refresh(): Promise<void> {
    const { open } = this;
    if (!open) return;
    const filter = this.filter.peek();
    const [view, census] = await Promise.all([this.keeper.call((worker) => worker.view(filter)), this.census()]);
    if (view.soups !== open.storedSoups) {
      const content: Content = { seed: open.seed, census: JSON.parse(census) };
      // It may have been renamed in Your work.
      const name = (await documents.list([KIND])).find(({ id }) => id === open.header.id)?.name ?? open.header.name;
      const edit = { name, content, isEdited: true, changedAt: Date.now() };
      const saved = await documents.save({ ...open.header, ...edit }, "edit");
      [open.header, open.storedSoups] = [{ ...saved, writer: open.header.writer }, view.soups];
      attempt(() => sessionStorage.setItem(SHOWN, saved.id));
    }
    this.view.value = view;
    const now = { time: performance.now(), soups: view.soups };
    this.history = [...this.history.filter(({ time }) => now.time - time < RATE_WINDOW_MS), now];
    const [first = now] = this.history;
    if (this.isRunning.peek() && now.soups > first.soups) {
      this.rate.value = (1000 * (now.soups - first.soups)) / (now.time - first.time);
    }
  }

  private startRunners(): void {
    const view = this.view.peek();
    if (!view || this.isRunning.peek()) return;
    this.isRunning.value = true;
    this.history = [];
    this.runners = Array.from({ length: navigator.hardwareConcurrency || 1 }, () => this.newWorker());
    for (const runner of this.runners) {
      this.work(runner, view).catch((error) => {
        this.fail(error);
        if (!(error instanceof ReportedError)) void this.inTurn(() => this.refresh(), false);
      });
    }
    const tick = async () => {
      const { runners } = this;
      await this.inTurn(() => this.refresh(), false);
      if (this.runners === runners && this.isRunning.peek()) this.timer = window.setTimeout(tick, REFRESH_MS);
    };
    this.timer = window.setTimeout(tick, REFRESH_MS);
  }

  private async work(runner: WorkerHost<SearchWorker>, { rule, symmetry }: SearchView): Promise<void> {
    let last = { soups: 0, seconds: 0 };
    while (this.runners.includes(runner)) {
      const seeds = await this.keeper.call((worker) => worker.claim(last));
      if (!seeds || !this.runners.includes(runner)) return;
      const start = performance.now();
      const census = await runner.call((worker) => worker.run(rule, symmetry, seeds));
      last = { soups: seeds.count, seconds: (performance.now() - start) / 1000 };
      await this.keeper.call((worker) => worker.add(census));
    }
  }

  private stopRunners(): void {
    clearTimeout(this.timer);
    for (const runner of this.runners) runner.stop();
    [this.runners, this.isRunning.value, this.rate.value] = [[], false, undefined];
  }
}
