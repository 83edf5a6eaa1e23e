// Keeps the worker's battle in line with the players, the settings and the breakpoints.
import { computed, effect, signal, untracked } from "@preact/signals";
import { notify } from "../../shell/notices";
import { messageOf } from "../../shell/text";
import type { Matchup } from "../worker";
import { bytesOf } from "./champion";
import { breakpoints, chosenProcess } from "./debugging";
import { death, engine, fetchRules } from "./engine";
import { cycle, halt, holdFor, returnTo, surveying } from "./playback";
import { type Player, players, processLimit, variant } from "./roster";

/** How long typing must rest before the source is assembled. */
const TYPING_REST_MS = 150;
/** Deaths of the worker, on one battle, after which it is left alone. */
const MOST_DEATHS = 3;

export const options = computed(() => ({ variant: variant.value, processLimit: processLimit.value }));

/** The battle in the arena. */
export const matchup = computed<Matchup>(() => ({
  files: players.value.map((player) => bytesOf(player.fighter.value)),
  options: options.value,
}));

/** The battle that the worker holds. */
export const loaded = signal<Matchup | undefined>(undefined);

/** What each player fights with: a change of remarks alone leaves it the same. */
const codes = new WeakMap<Player, unknown>();
let loadedSeats: Player[] = [];
let loadedCode = "";
let deaths = 0;
let latestChange = 0;

async function load(resumeAt: number): Promise<void> {
  const next = matchup.peek();
  await engine.call((api) => api.load(next));
  await engine.call((api) => api.setBreakpoints(breakpoints.peek()));
  loaded.value = next;
  returnTo(resumeAt);
}

/** If the battle turns out to be the same one, it goes on from `resumeAt`, or else from the cycle shown. */
async function follow(restMs: number, resumeAt?: number): Promise<void> {
  const change = ++latestChange;
  if (restMs > 0) await new Promise((resolve) => setTimeout(resolve, restMs));
  if (change !== latestChange) return;
  const seats = players.peek();
  await Promise.all([fetchRules(), ...seats.map((player) => player.check())]);
  if (change !== latestChange || matchup.peek() === loaded.peek()) return;

  for (const player of seats.filter((it) => it.isCurrent)) {
    codes.set(player, player.fighter.value.file ?? player.checked.value?.analysis.lines.flatMap((it) => it.bytes));
  }
  const code = JSON.stringify([options.peek(), seats.map((player) => codes.get(player))]);
  const hasSameSeats = seats === loadedSeats;
  const isSameBattle = hasSameSeats && code === loadedCode;
  [loadedSeats, loadedCode] = [seats, code];
  if (!hasSameSeats) chosenProcess.value = undefined;
  if (!isSameBattle) [deaths, surveying.value] = [0, true];
  await load(isSameBattle ? (resumeAt ?? cycle.peek()) : 0);
}

/** Starts a new worker where the last one was. If that is what kills it, asks less of the next. */
function recover(reason: string): void {
  halt();
  deaths += 1;
  surveying.value = deaths === 1;
  const resumeAt = deaths === 1 ? cycle.peek() : 0;
  loaded.value = undefined;
  const restore = () => void holdFor(follow(0, resumeAt));
  const text = `The engine stopped. ${messageOf(reason)}`;
  const topic = "corewar-engine";
  if (deaths >= MOST_DEATHS) {
    notify("error", `${text} Your champions are intact.`, { topic, action: { label: "Try again", run: restore } });
    return;
  }
  const advice = deaths > 1 ? " If it ran out of memory, lower the process limit." : "";
  notify("warning", `${text} The battle has been restored at cycle ${resumeAt}.${advice}`, { topic });
  restore();
}

/** Call once. */
export function followRoster(): void {
  let seen: Player[] = [];
  effect(() => {
    const seats = players.value;
    void [options.value, seats.map((player) => player.champion.value)];
    const restMs = seats === seen ? TYPING_REST_MS : 0;
    seen = seats;
    if (seats.length > 0) untracked(() => void holdFor(follow(restMs)));
  });
  effect(() => {
    const wanted = breakpoints.value;
    untracked(() => loaded.value && void holdFor(engine.call((api) => api.setBreakpoints(wanted))));
  });
  effect(() => {
    const reason = death.value?.reason;
    if (reason !== undefined) untracked(() => recover(reason));
  });
}
