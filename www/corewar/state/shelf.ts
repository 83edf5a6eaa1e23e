import { signal } from "@preact/signals";
import { download } from "../../shell/files";
import { notify } from "../../shell/notices";
import { list, number, oneOf, record, text } from "../../shell/shape";
import { Slot } from "../../shell/storage";
import { type Champion, championFields, type NamedChampion, nameOf } from "./champion";

const FORMAT = "zeroplayer-corewar-shelf";
const VERSION = 1;
const MOST_FILE_MIB = 64;

const parseChampions = list(record<NamedChampion>({ ...championFields, name: text }));
const parseHeader = record({ format: oneOf([FORMAT]), version: number(1), champions: (it: unknown) => it });

/** The user's champions, by name. */
export const shelf = signal<NamedChampion[]>([]);

const slot = new Slot({
  key: "corewar-shelf",
  noun: "champion shelf",
  version: VERSION,
  parse: parseChampions,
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

/** Both lists. Where they have different champions of one name, the newcomer is numbered. */
function merged(champions: NamedChampion[], newcomers: NamedChampion[]): NamedChampion[] {
  const all = new Map(champions.map((champion) => [champion.name, champion]));
  for (const { name: wanted, source, file } of newcomers) {
    const isTaken = (name: string) =>
      all.has(name) && (all.get(name)?.source !== source || all.get(name)?.file !== file);
    let name = wanted;
    for (let copy = 2; isTaken(name); copy++) name = `${wanted} (${copy})`;
    all.set(name, { name, source, file });
  }
  return [...all.values()];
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
  const file = { format: FORMAT, version: VERSION, champions: shelf.value };
  download("champions.json", JSON.stringify(file, null, 2), "application/json");
}

/** The champions in a file that `exportShelf` made. */
export async function readShelfFile(file: File): Promise<NamedChampion[]> {
  let cause = "it is damaged, or is not an exported shelf";
  try {
    if (file.size > MOST_FILE_MIB << 20) cause = `it is larger than ${MOST_FILE_MIB} MiB`;
    else {
      const { version, champions } = parseHeader(JSON.parse(await file.text()));
      if (version <= VERSION) return parseChampions(champions);
      cause = "it comes from a newer release of Zeroplayer";
    }
  } catch {
    // The parser's own words would mean nothing to the user.
  }
  throw new Error(`could not import ${file.name}: ${cause}`);
}
