import type { FrameLayout, IconSheet } from "#wasm/life-page";
import { memoised } from "./memoised";
import { type Colour, css } from "./themes";

/** One icon below another, `size` pixels square, on a background. Missing if the rule has none at this size. */
export function iconColumn({ side, pixels }: IconSheet, size: number, background: Colour): OffscreenCanvas | undefined {
  if (side === 0) return undefined;
  const image = new ImageData(new Uint8ClampedArray(pixels), side);
  const [source, count] = [new OffscreenCanvas(side, image.height), image.height / side];
  source.getContext("2d")?.putImageData(image, 0, 0);
  const column = new OffscreenCanvas(size, size * count);
  const context = column.getContext("2d");
  if (!context) return undefined;
  context.fillStyle = css(background);
  context.fillRect(0, 0, column.width, column.height);
  // Icons are a pixel short of a power of two, to leave room for a grid line.
  const inset = Number(size > side);
  context.imageSmoothingEnabled = (size - inset) % side !== 0;
  for (let state = 1; state < count; state++) {
    context.drawImage(source, 0, state * side, side, side, inset, state * size + inset, size - inset, size - inset);
  }
  return column;
}

/** Draws the rule's icons over its cells. */
export class IconPainter {
  sheet: IconSheet = { side: 0, pixels: new Uint8Array(0) };
  private readonly iconColumn = memoised(iconColumn);

  draw(context: CanvasRenderingContext2D, layout: FrameLayout, samples: Uint8Array, background: Colour): void {
    const { x, y, width: size, columns, trailLength } = layout;
    const column = this.iconColumn(this.sheet, size, background);
    if (!column) return;
    samples.forEach((sample, index) => {
      if (sample <= trailLength) return;
      const [left, top] = [x + (index % columns) * size, y + Math.floor(index / columns) * size];
      context.drawImage(column, 0, (sample - trailLength) * size, size, size, left, top, size, size);
    });
  }
}
