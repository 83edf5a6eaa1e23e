import { CELLS } from "./arena/camera";

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

/** As the reference's log and dump have it. */
export function formatAddress(address: number): string {
  return `0x${address.toString(16).padStart(4, "0")}`;
}

export function formatByte(byte: number): string {
  return byte.toString(16).padStart(2, "0");
}

/** A whole number from 0 to `most`: decimal, with any grouping, or hexadecimal after 0x. */
export function parseCount(text: string, most = 2 ** 32 - 1): number | undefined {
  const digits = text.trim();
  if (!/^(\d+|\d{1,3}([,_\s]\d{3})+|0x[\da-f]+)$/i.test(digits)) return undefined;
  const count = Number(digits.replace(/[,_\s]/g, ""));
  return count <= most ? count : undefined;
}

export function parseAddress(text: string): number | undefined {
  return parseCount(text, CELLS - 1);
}
