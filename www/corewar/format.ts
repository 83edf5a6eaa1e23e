import { parseCount } from "../shell/counts";
import { CELLS } from "./arena/camera";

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
