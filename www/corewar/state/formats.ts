// What Corewar stores and shares. Everything is checked here before the worker or a view sees it.

import * as v from "valibot";
import type { ContestRecord, Seat, Setup } from "#wasm/corewar-page";
import { LARGEST_COUNT } from "../../shell/counts";
import type { Format } from "../../shell/documents/document";
import { CELLS, type Pose } from "./camera";

export const MAX_PLAYERS = 4;
export const PROCESS_LIMITS = { least: 1, most: 20_000_000 };
/** Of each kind. */
const MAX_BREAKPOINTS = 10_000;

/** Where the user is looking. */
export interface Place {
  cycle?: number;
  /** The seat of the player in the editor, from 0. */
  editing?: number;
  camera?: Pose;
  cell?: number;
  process?: number;
}

export type StoredBattle = Setup & Place;
export type StoredChampion = Pick<Seat, "source" | "file">;

const whole = (least: number, most = LARGEST_COUNT) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const several = <Item extends v.GenericSchema>(item: Item) => v.pipe(v.array(item), v.maxLength(MAX_BREAKPOINTS));
const [count, line, address, finite] = [whole(0), whole(1), whole(0, CELLS - 1), v.pipe(v.number(), v.finite())];

const champion = { source: v.string(), file: v.optional(v.pipe(v.string(), v.base64())) };
const shelved = v.optional(v.object({ id: v.string(), revision: count }));
const rules = v.object({
  variant: v.picklist(["reference", "championship2018"]),
  processLimit: whole(PROCESS_LIMITS.least, PROCESS_LIMITS.most),
});

const seat = v.object({
  ...champion,
  breakLines: v.optional(several(line)),
  lastGood: v.optional(v.object({ ...champion, lines: v.array(v.tuple([line, line])) })),
  shelved,
  isSample: v.optional(v.boolean()),
});

const battle = v.object({
  players: v.pipe(v.array(seat), v.minLength(1), v.maxLength(MAX_PLAYERS)),
  ...rules.entries,
  replayRules: v.optional(rules),
  stops: v.optional(
    v.object({
      addresses: several(address),
      cycles: several(count),
      watches: several(v.object({ first: address, last: address })),
      elimination: v.boolean(),
    }),
  ),
  cycle: v.optional(count),
  editing: v.optional(whole(0, MAX_PLAYERS - 1)),
  camera: v.optional(
    v.object({ magnification: v.pipe(finite, v.minValue(1), v.maxValue(1000)), x: finite, y: finite }),
  ),
  cell: v.optional(address),
  process: v.optional(whole(1)),
});

const pair = v.tuple([count, count]);
const outcome = v.picklist(["won", "lost", "drawn", "unfinished"]);
const score = v.object({ opponents: v.array(count), battles: count, before: count, after: count });
const results = v.object({
  version: v.literal(1),
  entrants: v.array(v.object({ file: v.string(), name: v.string() })),
  ranking: v.array(
    v.object({ entrant: count, rank: count, wins: count, losses: count, draws: count, unfinished: count }),
  ),
  battles: v.array(v.object({ players: pair, winner: v.optional(count), cycles: count, isFinished: v.boolean() })),
});

const contest = v.object({
  lineup: v.object({
    kind: v.picklist(["ranking", "gauntlet", "tuner"]),
    entrants: v.array(v.object({ ...champion, name: v.string(), shelved })),
    unshelved: v.array(v.string()),
    rules,
    dialect: v.picklist(["42", "01edu"]),
  }),
  played: count,
  total: count,
  results: v.optional(results),
  baseline: v.optional(results),
  changes: v.optional(v.array(v.object({ players: pair, before: outcome, after: outcome }))),
  tuning: v.optional(
    v.object({
      version: v.literal(1),
      seed: count,
      tried: count,
      marks: v.array(v.object({ line, value: finite, low: finite, high: finite, step: count })),
      values: v.array(finite),
      tunedAgainst: score,
      heldOut: v.optional(score),
      source: v.string(),
    }),
  ),
});

/** Version 1 had only the sources, the rules and a link's cycle. */
export const BATTLE_FORMAT: Format<StoredBattle> = { version: 2, parse: (raw) => v.parse(battle, raw) };
export const CHAMPION_FORMAT: Format<StoredChampion> = { version: 1, parse: (raw) => v.parse(v.object(champion), raw) };
/** The cast only turns fields that may be missing, as JSON has them, into fields that may be undefined. */
export const CONTEST_FORMAT: Format<ContestRecord> = {
  version: 1,
  parse: (raw) => v.parse(contest, raw) as ContestRecord,
};
