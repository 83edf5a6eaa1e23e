// The battle across visits and between people: the autosave and share links.

import { batch, computed, effect, untracked } from "@preact/signals";
import { makeLink, takeLink } from "../../shell/data/links";
import { Slot } from "../../shell/data/storage";
import { download } from "../../shell/files";
import { followRoster } from "./battle";
import { nameOf } from "./champion";
import { builtIn } from "./library";
import { cycle, halt, holdFor, seek } from "./playback";
import { players, processLimit, replacePlayers, seatSamples, variant } from "./roster";
import { parseSetup, type Setup } from "./setup";
import { panel } from "./ui";

const SAVE_AFTER_MS = 300;

const setup = computed<Setup>(() => ({
  players: players.value.map((player) => player.champion.value),
  variant: variant.value,
  processLimit: processLimit.value,
}));

export function downloadSources(): void {
  for (const champion of setup.value.players) download(`${nameOf(champion)}.s`, champion.source, "text/plain");
}

export const slot = new Slot({
  key: "corewar",
  noun: "Corewar battle",
  version: 1,
  parse: parseSetup,
  rescue: downloadSources,
  showKept: () => panel.show("shelf"),
});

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
  if (!(await slot.save(current))) saved = undefined;
}

async function openLink(link: Promise<Setup>): Promise<void> {
  const shared = await link;
  await save();
  await slot.setAside();
  restore(shared);
}

async function openFirstBattle(): Promise<void> {
  const stored = await slot.load();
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
