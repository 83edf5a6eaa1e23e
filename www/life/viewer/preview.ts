import type { LifeFrame, Viewport } from "#wasm/life-page";
import { Painter } from "./painter";
import type { Theme } from "./themes";

const MARGIN = 8;

/** A small canvas, which may give a cell just one of its pixels. */
export function previewViewport(width: number, height: number): Viewport {
  return { size: { x: width, y: height }, margin: { x: MARGIN, y: MARGIN }, ratio: 1 };
}

/** A card's picture has two pixels to a CSS pixel on any screen. */
export const CARD = previewViewport(144, 112);

/** Paints a single frame, on a new canvas unless one is given. */
export function paintPreview(
  frame: LifeFrame,
  { size }: Viewport,
  theme: Theme,
  canvas = document.createElement("canvas"),
): HTMLCanvasElement {
  [canvas.width, canvas.height] = [size.x, size.y];
  const [painter, context] = [new Painter(), canvas.getContext("2d", { willReadFrequently: true })];
  painter.accept(frame);
  if (context) painter.paint(context, { theme, gridLines: true });
  return canvas;
}
