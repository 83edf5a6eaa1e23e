import type { Layout } from "zeroplayer";
import { type Colour, css, mix, type Theme } from "../themes";
import { HEXAGONS_FROM, traceHexagon } from "./hexagon";

type Context = CanvasRenderingContext2D;

const BOLD_EVERY = 10;

function drawHoneycomb(context: Context, { x, y, width, height }: Layout, colour: Colour): void {
  const tile = new OffscreenCanvas(width, 2 * height);
  const [pen, path] = [tile.getContext("2d"), new Path2D()];
  if (!pen) return;
  for (const [column, row] of [
    [0, 0],
    [0, 1],
    [1, 1],
    [1, 2],
  ] as const) {
    traceHexagon(path, { x: 0, y: 0, width, height }, column, row);
  }
  pen.strokeStyle = css(colour);
  pen.stroke(path);
  const pattern = context.createPattern(tile, "repeat");
  pattern?.setTransform({ e: x, f: y });
  context.fillStyle = pattern ?? "transparent";
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
}

/** Lines on each cell's left and top edges, bolder at every tenth. */
export function drawGridLines(context: Context, layout: Layout, theme: Theme): void {
  const shade = (isBold: boolean) => mix(theme.background, theme.alive, isBold ? 0.13 : 0.055);
  if (layout.shear) {
    if (layout.width >= HEXAGONS_FROM) drawHoneycomb(context, layout, shade(true));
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
