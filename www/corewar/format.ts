import type { BattleRules, DialectReference, Variant } from "#wasm/corewar-page";
import { parseCount } from "../shell/counts";
import { formatCount } from "../shell/text";
import { CELLS } from "./state/camera";

/** As the reference's log and dump have it. */
export function formatAddress(address: number): string {
  return `0x${address.toString(16).padStart(4, "0")}`;
}

export function formatByte(byte: number): string {
  return byte.toString(16).padStart(2, "0");
}

export function parseAddress(text: string): number | undefined {
  return parseCount(text, CELLS - 1);
}

export const VARIANTS: [Variant, string][] = [
  ["reference", "The reference VM"],
  ["championship2018", "The 2018 championship"],
];

/** Only École 42's dialect has variants. */
export function describeRules({ variant, processLimit }: BattleRules, reference: DialectReference | undefined): string {
  const own = VARIANTS.find(([id]) => id === variant)?.[1].replace("The", "the");
  const name = !reference || reference.dialect === "42" ? own : `${reference.school}'s VM`;
  return `${name}, with at most ${formatCount(processLimit)} processes`;
}

export function shareOf({ played, total }: { played: number; total: number }): string {
  return `${formatCount(played)} of ${formatCount(total)} battles`;
}

/** A player's colour, for CSS and for canvases. */
export function colourOf(reference: DialectReference | undefined, player: number): string {
  return `rgb(${reference?.colours[player]?.text ?? [128, 128, 128]})`;
}
