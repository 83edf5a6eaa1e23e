import { signal } from "@preact/signals";
import { createStore, promisifyRequest } from "idb-keyval";
import { download } from "../files";
import { notify, withdraw } from "../notices";
import type { Parser } from "./shape";
import { readStored, type Stored } from "./stored";

/** Work that a link or another tab would have overwritten. */
export interface Kept<T> extends Stored<T> {
  key: string;
}

interface Options<T> {
  key: string;
  /** What is stored, for messages: "Life work". Slots that share a noun share their notice of failure. */
  noun: string;
  version: number;
  parse: Parser<T>;
  /** Offered when storage fails: lets the user take the work as a file. */
  rescue?(): void;
  /** Offered when another tab's work has been set aside: shows where it is. */
  showKept?(): void;
}

const withStore = createStore("zeroplayer", "records");
const newWriter = (): string => Math.random().toString(36).slice(2);

/** One versioned value in the browser's storage. No method rejects: every failure is told to the user. */
export class Slot<T> {
  /** Rises whenever this tab sets something aside or discards it, for a list of `kept` to follow. */
  readonly keptChanges = signal(0);
  private writer = newWriter();
  /** The record that this tab last read or wrote, and so may replace. */
  private seen: Stored<unknown> | undefined;
  private failing = false;

  constructor(private readonly options: Options<T>) {}

  load(): Promise<T | undefined> {
    return this.transact((_, stored) => {
      this.seen = stored;
      return stored?.value;
    });
  }

  /** Replaces the value. What another tab has saved meanwhile is set aside. Resolves to whether it was saved. */
  async save(value: T): Promise<boolean> {
    const saved = await this.transact((store, stored) => {
      const { noun, showKept } = this.options;
      const known = stored?.writer === this.seen?.writer && stored?.savedAt === this.seen?.savedAt;
      if (stored && !known && stored.writer !== this.writer) {
        this.keep(store, stored);
        const action = showKept && { label: "Show", run: showKept };
        if (action) notify("warning", `Another tab saved a different ${noun}. Both are kept.`, { action });
      }
      this.write(store, value);
      return true;
    });
    return saved ?? false;
  }

  /** Changes the value as it is stored now, so that tabs can share a collection. Resolves to the new value. */
  update(change: (current: T | undefined) => T): Promise<T | undefined> {
    return this.transact((store, stored) => this.write(store, change(stored?.value)));
  }

  /** Keeps a copy of the stored value where later saves cannot reach it, as before opening a link. */
  setAside(): Promise<Kept<T> | undefined> {
    return this.transact((store, stored) => {
      this.writer = newWriter();
      this.seen = stored;
      return stored && this.keep(store, stored);
    });
  }

  /** What has been set aside, newest first. */
  async kept(): Promise<Kept<T>[]> {
    const prefix = `${this.options.key}/kept/`;
    const range = IDBKeyRange.bound(prefix, `${prefix}\uffff`);
    const found = await this.transact((store) => promisifyRequest<unknown[]>(store.getAll(range)));
    return (found ?? [])
      .flatMap((raw) => this.parse(raw) ?? [])
      .map((stored) => ({ ...stored, key: prefix + stored.writer }))
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  async discard(kept: Kept<T>): Promise<void> {
    await this.transact((store) => store.delete(kept.key));
    this.keptChanges.value++;
  }

  private keep(store: IDBObjectStore, stored: Stored<T>): Kept<T> {
    const key = `${this.options.key}/kept/${stored.writer}`;
    store.put(stored, key);
    this.keptChanges.value++;
    return { ...stored, key };
  }

  private write(store: IDBObjectStore, value: T): T {
    this.seen = { version: this.options.version, writer: this.writer, savedAt: Date.now(), value };
    store.put(this.seen, this.options.key);
    return value;
  }

  private parse(raw: unknown): Stored<T> | undefined {
    return readStored(raw, this.options.version, this.options.parse);
  }

  private quarantine(store: IDBObjectStore, raw: unknown): void {
    const { key, noun } = this.options;
    store.put(raw, `${key}/unreadable/${Date.now()}`);
    store.delete(key);
    notify("warning", `The saved ${noun} is damaged, or from a newer release, and could not be opened.`, {
      action: { label: "Download it", run: () => download(`${key}-unreadable.json`, JSON.stringify(raw)) },
    });
  }

  private async transact<Result>(
    work: (store: IDBObjectStore, stored: Stored<T> | undefined) => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    const { key, noun, rescue } = this.options;
    const seen = this.seen;
    try {
      const result = await withStore("readwrite", async (store) => {
        const raw: unknown = await promisifyRequest(store.get(key));
        const stored = this.parse(raw);
        if (raw !== undefined && !stored) this.quarantine(store, raw);
        const [outcome] = await Promise.all([work(store, stored), promisifyRequest(store.transaction)]);
        return outcome;
      });
      if (this.failing && this.seen !== seen && this.seen?.writer === this.writer) {
        this.failing = false;
        withdraw(noun);
      }
      return result;
    } catch (error) {
      const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
      const message = `The browser's storage is ${isFull ? "full" : "not available"}, so your ${noun} is not being saved.`;
      if (!this.failing)
        notify("warning", message, { topic: noun, action: rescue && { label: "Save a file", run: rescue } });
      this.failing = true;
      this.seen = seen;
      return undefined;
    }
  }
}
