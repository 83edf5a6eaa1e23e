import { signal } from "@preact/signals";
import type { BattleOptions, Bout, Standing } from "zeroplayer";
import { notify } from "../../shell/notices";
import { options } from "./battle";
import { bytesOf, type NamedChampion } from "./champion";
import { engine, newEngine, refusalOf } from "./engine";
import { halt, play } from "./playback";
import { restore } from "./session";

/** Each may need the memory of a battle at the process limit. */
const MOST_WORKERS = 8;

export interface Tournament {
  entrants: NamedChampion[];
  options: Required<BattleOptions>;
  /** By player 1, then by player 2. */
  bouts: (Bout | undefined)[][];
  played: number;
  total: number;
  /** Once it is over or cancelled. */
  ranking?: Standing[];
}

export const tournament = signal<Tournament | undefined>(undefined);

let pool: ReturnType<typeof newEngine>[] = [];

/** Stops the workers. The bouts already played are ranked. */
export function cancelTournament(): void {
  for (const worker of pool.splice(0)) worker.stop();
}

/** Those that can fight. The user is told of the others. */
async function admitted(champions: NamedChampion[]): Promise<NamedChampion[]> {
  const refusals = await Promise.all(champions.map(refusalOf));
  const details = champions.flatMap(({ name }, index) => (refusals[index] ? `${name}: ${refusals[index]}` : []));
  if (details.length > 0) notify("warning", "Left out of the tournament:", { details: details.slice(0, 8) });
  return champions.filter((_, index) => !refusals[index]);
}

/** Plays every pair in both seat orders, on a pool of workers. */
export async function runTournament(champions: NamedChampion[]): Promise<void> {
  cancelTournament();
  const entrants = await admitted(champions);
  if (entrants.length < 2) throw new Error("a tournament needs two champions that assemble");
  const files = entrants.map(bytesOf);
  const waiting = files.flatMap((one, first) =>
    files.flatMap((other, second) => (first === second ? [] : { first, second, files: [one, other] })),
  );
  const bouts = entrants.map(() => Array<Bout | undefined>(entrants.length).fill(undefined));
  let state: Tournament = { entrants, options: options.value, bouts, played: 0, total: waiting.length };
  tournament.value = state;

  const size = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS, waiting.length);
  const onDeath = (reason: string) => notify("warning", `A battle of the tournament was cut short: ${reason}.`);
  const workers = Array.from({ length: size }, () => newEngine(onDeath));
  pool = [...workers];
  const work = async (worker: (typeof workers)[number]) => {
    for (let next = waiting.shift(); next && pool.includes(worker); next = waiting.shift()) {
      const matchup = { files: next.files, options: state.options };
      const bout = await worker.call((api) => api.bout(matchup)).catch(() => ({ winner: undefined, cycles: 0 }));
      if (!pool.includes(worker)) break;
      bouts[next.first]?.splice(next.second, 1, bout);
      state = { ...state, played: state.played + 1 };
      tournament.value = state;
    }
    worker.stop();
  };
  await Promise.all(workers.map(work));
  const ranking = await engine.call((api) => api.rank(bouts));
  if (tournament.value === state) tournament.value = { ...state, ranking };
}

export function replayBout({ entrants, options }: Tournament, first: number, second: number): void {
  halt();
  restore({ ...options, players: [first, second].flatMap((index) => entrants[index] ?? []) });
  play("paced");
}

/** How a bout went for its player 1. */
export function outcomeOf(bout: Bout | undefined): "won" | "lost" | "limit" | undefined {
  if (!bout) return undefined;
  return bout.winner === undefined ? "limit" : bout.winner === 1 ? "won" : "lost";
}
