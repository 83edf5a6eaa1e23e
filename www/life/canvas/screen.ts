import { computed, effect, signal } from "@preact/signals";
import type { Viewport } from "zeroplayer";
import { settings, theme } from "../state/settings";
import type { EngineFrame } from "../workers/engine";
import { Painter } from "./painter";

/** The canvas's size, once it has one. */
export const viewport = signal<Viewport | undefined>(undefined);
/** The size of a sample on the canvas: `pixels` CSS pixels for `2^scale` cells. */
export const magnification = signal({ pixels: 1, scale: 0 });

/** The browser keeps every measure, so they are dropped in batches. An observer still sees them all. */
const MEASURES_KEPT = 1000;

const painter = new Painter();
const looks = computed(() => ({ theme: theme.value, gridLines: settings.value.gridLines, marks: true }));
let context: CanvasRenderingContext2D | null = null;
let measures = 0;

function paint(): void {
  const current = looks.value;
  if (context) painter.paint(context, current);
}

effect(paint);

/** Draws on this canvas from now on, at this size. */
export function showOn(canvas: HTMLCanvasElement, size: Viewport): void {
  [canvas.width, canvas.height] = [size.size.x, size.size.y];
  context = canvas.getContext("2d");
  viewport.value = size;
  paint();
}

/** Draws a frame, and records what it cost both threads as the measure `life-frame`. Returns a spare buffer. */
export function present(frame: EngineFrame): ArrayBuffer | undefined {
  const start = performance.now();
  const spare = painter.accept(frame);
  paint();
  const { width, scale } = frame.layout;
  const [pixels, shown] = [width / devicePixelRatio, magnification.peek()];
  if (pixels !== shown.pixels || scale !== shown.scale) magnification.value = { pixels, scale };
  if (++measures % MEASURES_KEPT === 0) performance.clearMeasures("life-frame");
  const duration = performance.now() - start + frame.cost;
  performance.measure("life-frame", { start, duration, detail: { worker: frame.cost } });
  return spare;
}

/** The canvas as a PNG, without the selection and the pointer. */
export function snapshot(): Promise<Blob | null> {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [context?.canvas.width ?? 1, context?.canvas.height ?? 1];
  const picture = canvas.getContext("2d");
  if (picture) painter.paint(picture, { ...looks.value, marks: false });
  return new Promise((resolve) => canvas.toBlob(resolve));
}
