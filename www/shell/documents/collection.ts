import { signal } from "@preact/signals";
import type { Scope } from "../scope";
import { attempt, contentOf, type Document, type Format, type Header, newHeader, newId } from "./document";
import { documents } from "./store";

/** The documents of one kind that a game keeps at hand, such as the shelf's champions. It follows every tab's changes. */
export class Collection<Content> {
  /** By name. Those that are in the bin, or cannot be read, are left to Your work. */
  readonly items = signal<Document<Content>[]>([]);
  private loading: Promise<void> | undefined;

  constructor(
    scope: Scope,
    private readonly kind: string,
    private readonly format: Format<Content>,
  ) {
    scope.effect(() => {
      void documents.changes.value;
      this.loading = this.load();
    });
  }

  /** The items, once every change so far is in them. */
  async loaded(): Promise<Document<Content>[]> {
    for (let awaited: unknown; awaited !== this.loading; await awaited) awaited = this.loading;
    return this.items.peek();
  }

  add(name: string, content: Content): Promise<Header> {
    return this.replace(newHeader(this.kind, this.format.version), name, content);
  }

  /** Stores over the item as it was at `seen`. If it has changed since, the result is a copy with another id. */
  async replace(seen: Header, name: string, content: Content): Promise<Header> {
    const edit = { version: this.format.version, writer: newId(), isEdited: true, changedAt: Date.now() };
    const header = await documents.save({ ...seen, ...edit, name, content, thumbnail: undefined }, "edit");
    await this.loaded();
    return header;
  }

  bin(id: string): Promise<void> {
    return documents.amend(id, { binnedAt: Date.now() });
  }

  restore(id: string): Promise<void> {
    return documents.amend(id, { binnedAt: undefined });
  }

  private async load(): Promise<void> {
    const [before, changes] = [this.items.peek(), documents.changes.peek()];
    const known = new Map(before.map((item) => [item.id, item]));
    const read = async ({ id, writer, name }: Header) => {
      const item = known.get(id);
      if (item?.writer === writer && item.name === name) return item;
      const document = await documents.read(id).catch(() => undefined);
      return document && attempt(() => ({ ...document, content: contentOf(document, this.format) }));
    };
    const items = (await Promise.all((await documents.listKept(this.kind)).map(read))).filter(
      (item) => item !== undefined,
    );
    // A later load has started, and may already have ended.
    if (changes !== documents.changes.peek()) return;
    items.sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id));
    if (items.length !== before.length || items.some((item, index) => item !== before[index])) this.items.value = items;
  }
}
