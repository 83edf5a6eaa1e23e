import type { ContestRecord, Outcome, PlayedBattle, Results } from "#wasm/corewar-page";
import type { BattleDocument } from "../state/battle-document";
import type { Player } from "../state/roster";

/** What a view of a ranking, a gauntlet or a tuning is given. */
export interface ResultProps {
  record: ContestRecord;
  /** The rules that it was played under, in words. */
  rules: string;
  /** Why it would not come out the same now, if it would not. */
  stale: string | undefined;
  battle: BattleDocument;
  players: Player[];
}

export function outcomeFor({ isFinished, winner }: PlayedBattle, entrant: number): Outcome {
  if (!isFinished) return "unfinished";
  return winner === undefined ? "drawn" : winner === entrant ? "won" : "lost";
}

/** Finds the match of two entrants, as players 1 and 2. */
export function matchFinder({ battles }: Results): (first: number, second: number) => PlayedBattle | undefined {
  const matches = new Map(battles.map((match) => [`${match.players}`, match]));
  return (first, second) => matches.get(`${first},${second}`);
}

/** Plays the match of two entrants in the arena, with the player of one seat in the editor. */
export function replay(battle: BattleDocument, { lineup }: ContestRecord, entrants: number[], editing = 0) {
  const players = entrants.flatMap((index) => lineup.entrants[index] ?? []);
  return battle.watch(players, lineup.rules, editing);
}
