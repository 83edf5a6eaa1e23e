import type { OwnerColours } from "#wasm/corewar-page";
import { thumbnailOf } from "../../shell/documents/thumbnail";
import { SIDE } from "./camera";

/** Each cell as one pixel in its owner's colour. */
export function arenaThumbnail(owners: Uint8Array, colours: OwnerColours[]): string | undefined {
  const pixels = new ImageData(SIDE, SIDE);
  for (const [address, owner] of owners.entries()) {
    pixels.data.set(colours[owner]?.[owner ? "text" : "ground"] ?? [], 4 * address);
    pixels.data[4 * address + 3] = 255;
  }
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  canvas.getContext("2d", { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  return thumbnailOf(canvas);
}
