import type { Variant } from "zeroplayer";
import { list, oneOf, optional, record, whole } from "../../shell/data/shape";
import { type Champion, parseChampion } from "./champion";

export const MOST_PLAYERS = 4;
export const PROCESS_LIMITS = { least: 1, usual: 2_000_000, most: 20_000_000 };

/** A battle as it is saved and shared. */
export interface Setup {
  players: Champion[];
  variant: Variant;
  processLimit: number;
  /** In a link. */
  cycle?: number;
}

export const parseSetup = record<Setup>({
  players: list(parseChampion, 1, MOST_PLAYERS),
  variant: oneOf(["reference", "championship2018"]),
  processLimit: whole(PROCESS_LIMITS.least, PROCESS_LIMITS.most),
  cycle: optional(whole(0)),
});
