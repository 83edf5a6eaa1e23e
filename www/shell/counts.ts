/** The most that the engines take as a cycle, a seed or a number of frames. */
export const LARGEST_COUNT = 2 ** 32 - 1;

/** A whole number from 0 to `most`: decimal, with any grouping, or hexadecimal after 0x. */
export function parseCount(text: string, most = LARGEST_COUNT): number | undefined {
  const digits = text.trim();
  if (!/^(\d+|\d{1,3}([,_\s]\d{3})+|0x[\da-f]+)$/i.test(digits)) return undefined;
  const count = Number(digits.replace(/[,_\s]/g, ""));
  return count <= most ? count : undefined;
}
