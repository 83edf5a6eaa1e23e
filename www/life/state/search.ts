import { signal } from "@preact/signals";
import * as v from "valibot";
import type { SearchFilter, SearchView } from "#wasm/npm";
import {
  attempt,
  contentOf,
  type Format,
  type Header,
  headerOf,
  newHeader,
  newId,
} from "../../shell/documents/document";
import { documents } from "../../shell/documents/store";
import { ReportedError } from "../../shell/notices";
import type { Scope } from "../../shell/scope";
import { messageOf } from "../../shell/text";
import { type Connection, type Request, WorkerClient } from "../../shell/workers/client";
import { runOnAllCores } from "../../shell/workers/pool";
import type { SearchWorker } from "../workers/search";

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

const spawn = () => new Worker(new URL("../workers/search.ts", import.meta.url), { type: "module" });

/** The soup search. It runs on while other tabs of the panel are shown. */
export class Search {
  /** Missing while no search is open. */
  readonly view = signal<SearchView | undefined>(undefined);
  readonly filter = signal<SearchFilter>({ prefix: "", rarestFirst: false, limit: PAGE_ROWS });
  readonly symmetries = signal<string[]>([]);
  readonly isReady = signal(false);
  readonly isRunning = signal(false);
  /** Soups a second, while it runs. */
  readonly rate = signal<number | undefined>(undefined);
  readonly error = signal("");

  /** The worker that holds the census. Others run the soups. */
  private readonly keeper: WorkerClient<SearchWorker>;
  private running: AbortController | undefined;
  private open: { header: Header; seed: string; storedSoups: number } | undefined;
  private history: { time: number; soups: number }[] = [];

  constructor(scope: Scope) {
    this.keeper = new WorkerClient(spawn, scope.ended, (reason) => {
      this.stopRunners();
      // The stored census is reopened. If none was open, the worker failed to start, and would only fail again.
      const wasOpen = this.open;
      [this.open, this.view.value] = [undefined, undefined];
      void this.change(async (keeper) => {
        if (wasOpen) await this.restore(keeper);
        throw new Error(`the search stopped (${reason})`);
      });
    });
    scope.own(() => this.stopRunners());
    void this.change((keeper) => this.restore(keeper)).finally(() => (this.isReady.value = true));
  }

  /** Starts a new document. Without a seed, it makes one up. */
  start(rule: string, symmetry: string, typedSeed: string): Promise<void> {
    return this.change(async (keeper) => {
      if (this.open) return;
      const census = await keeper.query((api) => api.emptyCensus(rule, symmetry));
      await this.load(keeper, newHeader(KIND, FORMAT.version), typedSeed || `${newId().split("-")[0]}_`, census);
      this.startRunners();
    });
  }

  /** Shows a stored search, paused. */
  show(id: string): Promise<void> {
    return this.change(async (keeper) => {
      await this.finish(keeper);
      await this.read(keeper, id);
    });
  }

  resume(): Promise<void> {
    return this.change(async (keeper) => {
      if (this.running) return;
      await keeper.query((api) => api.release());
      this.startRunners();
    });
  }

  pause(): Promise<void> {
    return this.change((keeper) => {
      this.stopRunners();
      return this.refresh(keeper);
    });
  }

  /** Leaves this search in Your work, to start another. */
  close(): Promise<void> {
    return this.change((keeper) => this.finish(keeper));
  }

  setFilter(changes: Partial<SearchFilter>): Promise<void> {
    this.filter.value = { ...this.filter.value, limit: PAGE_ROWS, ...changes };
    return this.keeper.transaction((keeper) => this.refresh(keeper)).catch(this.fail);
  }

  census(): Promise<string> {
    return this.keeper.query((api) => api.census());
  }

  soup(seed: string): Promise<string> {
    return this.keeper.query((api) => api.soup(seed));
  }

  private change(task: (keeper: Connection<SearchWorker>) => Promise<void>): Promise<void> {
    this.error.value = "";
    return this.keeper.transaction(task).catch(this.fail);
  }

  private readonly fail = (error: unknown): void => {
    if (error instanceof ReportedError) return;
    this.stopRunners();
    this.error.value = messageOf(error);
  };

  /** Shows this tab's search, or else the last that was changed. */
  private async restore(keeper: Connection<SearchWorker>): Promise<void> {
    this.symmetries.value = await keeper.query((api) => api.symmetries());
    const kept = await documents.listKept(KIND);
    const shown = attempt(() => sessionStorage.getItem(SHOWN));
    const header = typeof shown === "string" ? kept.find(({ id }) => id === shown) : kept[0];
    if (header) await this.read(keeper, header.id);
  }

  private async read(keeper: Connection<SearchWorker>, id: string): Promise<void> {
    const document = await documents.read(id);
    if (!document) return;
    const { seed, census } = contentOf(document, FORMAT);
    await this.load(keeper, { ...headerOf(document), writer: newId() }, seed, JSON.stringify(census));
    if (document.binnedAt) await documents.amend(id, { binnedAt: undefined });
  }

  private async load(keeper: Connection<SearchWorker>, header: Header, seed: string, census: string): Promise<void> {
    await keeper.query((api) => api.open(census, seed));
    const view = await keeper.query((api) => api.view(this.filter.peek()));
    const name = header.name || `Search in ${view.rule}${view.symmetry === "C1" ? "" : `, ${view.symmetry}`}`;
    this.open = { header: { ...header, name }, seed, storedSoups: view.soups };
    this.view.value = view;
    attempt(() => sessionStorage.setItem(SHOWN, header.id));
  }

  private async finish(keeper: Connection<SearchWorker>): Promise<void> {
    this.stopRunners();
    await this.refresh(keeper);
    [this.open, this.view.value] = [undefined, undefined];
    attempt(() => sessionStorage.setItem(SHOWN, ""));
  }

  /** Stores what has been counted, and then shows it, so that nothing shown can be lost. */
  private async refresh(keeper: Connection<SearchWorker>): Promise<void> {
    const { open } = this;
    if (!open) return;
    const [view, census] = await keeper.query((api) => Promise.all([api.view(this.filter.peek()), api.census()]));
    if (view.soups !== open.storedSoups) {
      const edit = { content: { seed: open.seed, census: JSON.parse(census) }, isEdited: true, changedAt: Date.now() };
      const saved = await documents.save({ ...open.header, ...edit }, "edit", open.header.name);
      [open.header, open.storedSoups] = [{ ...saved, writer: open.header.writer }, view.soups];
      attempt(() => sessionStorage.setItem(SHOWN, saved.id));
    }
    this.view.value = view;
    const now = { time: performance.now(), soups: view.soups };
    this.history = [...this.history.filter(({ time }) => now.time - time < RATE_WINDOW_MS), now];
    const [first = now] = this.history;
    if (this.running && now.soups > first.soups) {
      this.rate.value = (1000 * (now.soups - first.soups)) / (now.time - first.time);
    }
  }

  private startRunners(): void {
    const view = this.view.peek();
    if (!view) return;
    this.running = new AbortController();
    const { signal } = this.running;
    [this.isRunning.value, this.history] = [true, []];
    const refresh = () => this.keeper.transaction((keeper) => this.refresh(keeper)).catch(this.fail);
    runOnAllCores<SearchWorker>(spawn, (runner) => this.work(runner, view, signal), signal)
      .catch(this.fail)
      .then(refresh);
    const tick = () => signal.aborted || refresh().then(() => setTimeout(tick, REFRESH_MS));
    setTimeout(tick, REFRESH_MS);
  }

  private async work(runner: WorkerClient<SearchWorker>, { rule, symmetry }: SearchView, cancel: AbortSignal) {
    let last = { soups: 0, seconds: 0 };
    // A call that waited for a pause must not reach the next search.
    const tell = <Result>(request: Request<SearchWorker, Result>) =>
      this.keeper.query(async (api) => (cancel.aborted ? undefined : request(api)));
    for (let seeds = await tell((api) => api.claim(last)); seeds; seeds = await tell((api) => api.claim(last))) {
      const [batch, start] = [seeds, performance.now()];
      const census = await runner.query((api) => api.run(rule, symmetry, batch));
      last = { soups: batch.count, seconds: (performance.now() - start) / 1000 };
      await tell((api) => api.add(census));
    }
  }

  private stopRunners(): void {
    this.running?.abort();
    [this.running, this.isRunning.value, this.rate.value] = [undefined, false, undefined];
  }
}
