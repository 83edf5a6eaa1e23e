import { signal } from "@preact/signals";
import { Slot } from "../../shell/data/storage";
import { download } from "../../shell/files";
import { notify } from "../../shell/notices";
import { type Champion, merged, type NamedChampion, nameOf } from "./champion";
import { parseShelf, SHELF_VERSION, writeShelfFile } from "./shelf-format";

/** The user's champions, by name. */
export const shelf = signal<NamedChampion[]>([]);

const slot = new Slot({
  key: "corewar-shelf",
  noun: "champion shelf",
  version: SHELF_VERSION,
  parse: parseShelf,
  rescue: exportShelf,
});

/** Once storage has failed, the shelf lives on in this tab, from where it can be exported. */
let isUnsaved = false;

export async function loadShelf(): Promise<void> {
  const stored = await slot.load();
  if (!isUnsaved) shelf.value = stored ?? [];
}

/** Resolves to whether the change was stored. */
async function change(edit: (champions: NamedChampion[]) => NamedChampion[]): Promise<boolean> {
  const sorted = (champions: NamedChampion[]) => edit(champions).toSorted((a, b) => a.name.localeCompare(b.name));
  const stored = await slot.update((current = []) => sorted(isUnsaved ? merged(shelf.value, current) : current));
  isUnsaved = !stored;
  shelf.value = stored ?? sorted(shelf.value);
  return !isUnsaved;
}

/** Puts a champion, or none, under a name, and offers back the one that was there. */
async function put(name: string, champion: Champion | undefined, done: string): Promise<void> {
  let before: NamedChampion | undefined;
  const isStored = await change((champions) => {
    before = champions.find((it) => it.name === name);
    const others = champions.filter((it) => it !== before);
    return champion ? [...others, { name, source: champion.source, file: champion.file }] : others;
  });
  const isLost = before && before.source !== champion?.source;
  const action = isLost ? { label: "Undo", run: () => void put(name, before, `${name} is back.`) } : undefined;
  if (isStored) notify("info", done, { topic: "corewar-shelf-change", action });
}

export function shelve(champion: Champion): Promise<void> {
  const name = nameOf(champion);
  return put(name, champion, `${name} is on the shelf.`);
}

export function unshelve({ name }: NamedChampion): Promise<void> {
  return put(name, undefined, `${name} is off the shelf.`);
}

export async function shelveAll(newcomers: NamedChampion[]): Promise<void> {
  const count = `${newcomers.length} champion${newcomers.length === 1 ? " is" : "s are"}`;
  if (await change((champions) => merged(champions, newcomers))) notify("info", `${count} on the shelf.`);
}

export function exportShelf(): void {
  download("champions.json", writeShelfFile(shelf.value), "application/json");
}
