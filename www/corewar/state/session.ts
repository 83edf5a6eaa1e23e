// The battle across visits and between people: the autosave and share links.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Variant } from "zeroplayer";
import { download } from "../../shell/files";
import { makeLink, takeLink } from "../../shell/links";
import { list, number, oneOf, optional, type Parser, record } from "../../shell/shape";
import { type Kept, Slot } from "../../shell/storage";
import { panel } from "../panel";
import { followRoster } from "./battle";
import { type Champion, nameOf, parseChampion } from "./champion";
import { builtIn } from "./library";
import { cycle, halt, holdFor, seek } from "./playback";
import { MOST_PLAYERS, PROCESS_LIMITS, players, processLimit, replacePlayers, seatSamples, variant } from "./roster";

const SAVE_AFTER_MS = 300;

/** A battle as it is saved and shared. */
export interface Setup {
  players: Champion[];
  variant: Variant;
  processLimit: number;
  /** In a link. */
  cycle?: number;
}

const parsePlayers: Parser<Champion[]> = (value) => {
  const champions = list(parseChampion)(value);
  number(1, MOST_PLAYERS)(champions.length);
  return champions;
};

const whole = (least: number, most?: number) => (value: unknown) => Math.floor(number(least, most)(value));

const parseSetup = record<Setup>({
  players: parsePlayers,
  variant: oneOf(["reference", "championship2018"]),
  processLimit: whole(PROCESS_LIMITS.least, PROCESS_LIMITS.most),
  cycle: optional(whole(0)),
});

const setup = computed<Setup>(() => ({
  players: players.value.map((player) => player.champion.value),
  variant: variant.value,
  processLimit: processLimit.value,
}));

export function downloadSources(): void {
  for (const champion of setup.value.players) download(`${nameOf(champion)}.s`, champion.source, "text/plain");
}

const autosave = new Slot({
  key: "corewar",
  noun: "Corewar battle",
  version: 1,
  parse: parseSetup,
  rescue: downloadSources,
  showKept: () => panel.show("shelf"),
});

/** Battles that a link or another tab would have overwritten. */
export const setAside = signal<Kept<Setup>[]>([]);

/** Inside an `effect`, this runs again whenever another is set aside. */
export async function listSetAside(): Promise<void> {
  void autosave.timesKept.value;
  setAside.value = await autosave.kept();
}

export async function discard(kept: Kept<Setup>): Promise<void> {
  await autosave.discard(kept);
  await listSetAside();
}

export function restore(next: Setup): void {
  batch(() => {
    variant.value = next.variant;
    processLimit.value = next.processLimit;
    replacePlayers(next.players);
  });
  if (next.cycle) seek(next.cycle);
}

export function createLink(): Promise<string> {
  return makeLink("corewar", { ...setup.value, cycle: cycle.value });
}

/** What storage is known to hold. Merely looking at the page saves nothing. */
let saved: Setup | undefined;

async function save(): Promise<void> {
  const current = setup.peek();
  if (current === saved) return;
  saved = current;
  if (!(await autosave.save(current))) saved = undefined;
}

async function openLink(link: Promise<Setup>): Promise<void> {
  const shared = await link;
  await save();
  await autosave.setAside();
  restore(shared);
}

async function openFirstBattle(): Promise<void> {
  const stored = await autosave.load();
  if (stored) restore(stored);
  else seatSamples(builtIn("Hydra", "Tide"));
  saved = setup.peek();

  effect(() => {
    if (setup.value === saved) return;
    const timer = setTimeout(save, SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  });
  document.addEventListener("visibilitychange", save);
}

/** Call once. Settles when there are players. */
export function openSession(): Promise<void> {
  followRoster();
  const opened = holdFor(openFirstBattle());
  effect(() => {
    const link = takeLink("corewar", parseSetup);
    if (!link) return;
    untracked(halt);
    void holdFor(openLink(Promise.all([link, opened]).then(([shared]) => shared)));
  });
  return opened;
}
