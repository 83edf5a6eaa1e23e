import type { FrameLayout } from "#wasm/life-page";
import { hasShapes, traceShape } from "./shapes";
import { type Colour, css, mix, type Theme } from "./themes";

type Context = CanvasRenderingContext2D;

const BOLD_EVERY = 10;

/** Outlines the cells round one period of the tiling, and repeats that. */
function drawOutlines(context: Context, layout: FrameLayout, colour: Colour): void {
  const tile = new OffscreenCanvas(2 * layout.width, 2 * layout.height);
  const [pen, path] = [tile.getContext("2d"), new Path2D()];
  if (!pen) return;
  for (let row = -1; row <= 2; row++) {
    for (let column = -1; column <= 3; column++) traceShape(path, { ...layout, x: 0, y: 0 }, column, row);
  }
  pen.strokeStyle = css(colour);
  pen.stroke(path);
  const pattern = context.createPattern(tile, "repeat");
  pattern?.setTransform({ e: layout.x, f: layout.y });
  context.fillStyle = pattern ?? "transparent";
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

/** Lines on each cell's left and top edges, bolder at every tenth. */
export function drawGridLines(context: Context, layout: FrameLayout, theme: Theme): void {
  const shade = (isBold: boolean) => theme.grid ?? mix(theme.background, theme.alive, isBold ? 0.13 : 0.055);
  if (layout.shear || layout.triangular) {
    if (hasShapes(layout)) drawOutlines(context, layout, shade(true));
    return;
  }
  const { width, height } = context.canvas;
  for (const isBold of [false, true]) {
    context.fillStyle = css(shade(isBold));
    const isDue = (position: number) => (position % BOLD_EVERY === 0) === isBold;
    for (let column = 0; column < layout.columns; column++) {
      if (isDue(layout.firstColumn + column)) context.fillRect(layout.x + column * layout.width, 0, 1, height);
    }
    for (let row = 0; row < layout.rows; row++) {
      if (isDue(layout.firstRow + row)) context.fillRect(0, layout.y + row * layout.height, width, 1);
    }
  }
}
