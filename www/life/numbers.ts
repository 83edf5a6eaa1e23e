import { formatCount } from "../shell/text";

/** A decimal of any length, with commas. */
export function exact(decimal: string): string {
  return formatCount(BigInt(decimal));
}

/** A decimal in at most about as many characters as `digits` digits take with their commas. */
export function brief(decimal: string, digits = 12): string {
  const magnitude = decimal.replace("-", "");
  if (magnitude.length <= digits) return exact(decimal);
  const decimals = magnitude.slice(1, Math.max(3, digits - 5));
  return `${decimal === magnitude ? "" : "-"}${magnitude[0]}.${decimals}e${magnitude.length - 1}`;
}

export function dimensions([width, height]: [string, string]): string {
  return `${brief(width, 7)} × ${brief(height, 7)}`;
}
