import type { Layout, LifeFrame, Span } from "zeroplayer";
import { css, densityColours, mix, pixel, stateColours, type Theme, trailColours } from "../themes";
import { Bitmap } from "./bitmap";
import { drawGridLines } from "./grid-lines";
import { traceHexagon } from "./hexagon";

type Context = CanvasRenderingContext2D;

/** Cells narrower than this, in CSS pixels, have no grid lines and no pointer. */
const LINES_FROM = 6;

export interface Looks {
  theme: Theme;
  gridLines: boolean;
  /** The selection, the pointer and what is about to be drawn. A picture to keep goes without. */
  marks: boolean;
}

function outline(layout: Layout, { left, top, right, bottom }: Span, grow = 0): Path2D {
  const { x, y, width, height, shear } = layout;
  const path = new Path2D();
  if (shear && right - left === 1 && bottom - top === 1) {
    traceHexagon(path, layout, left, top);
    return path;
  }
  const corner = (column: number, row: number, across: number, down: number) =>
    path.lineTo(x + (column - shear * (row - 0.5)) * width + across * grow, y + row * height + down * grow);
  corner(left, top, -1, -1);
  corner(right, top, 1, -1);
  corner(right, bottom, 1, 1);
  corner(left, bottom, -1, 1);
  path.closePath();
  return path;
}

function makePalette({ scale, trailLength }: Layout, states: number, theme: Theme): Uint32Array {
  const [, ...alive] = scale > 0 ? densityColours(theme) : stateColours(theme, states);
  // Just after a change of theme, the frame has the trails of the one before.
  const trail = trailColours(theme);
  const fading = Array.from({ length: trailLength }, (_, age) => trail[age] ?? theme.background).reverse();
  return Uint32Array.from([theme.background, ...fading, ...alive], (colour) => pixel(colour));
}

/** Draws the workbench's frames. It keeps the last, so that it can draw it again in other looks. */
export class Painter {
  private frame: LifeFrame | undefined;
  private samples: Uint8Array = new Uint8Array(0);
  private readonly cells = new Bitmap();
  private readonly preview = new Bitmap();
  /** The theme that `cells` is coloured in, unless the samples have changed since. */
  private coloured: Theme | undefined;
  private previewPalette: { theme: Theme; pixels: Uint32Array } | undefined;
  private palette: { key: string; theme: Theme; pixels: Uint32Array } | undefined;

  /** Returns the buffer of the samples that the frame's replace. */
  accept(frame: LifeFrame): ArrayBuffer | undefined {
    this.frame = frame;
    if (!frame.samples) return undefined;
    const { buffer } = this.samples;
    this.samples = frame.samples;
    this.coloured = undefined;
    return buffer as ArrayBuffer;
  }

  paint(context: Context, looks: Looks): void {
    if (!this.frame) return;
    const { layout, status } = this.frame;
    const { theme } = looks;
    if (this.coloured !== theme) this.cells.colour(layout, this.samples, this.paletteFor(layout, status.states, theme));
    this.coloured = theme;
    this.cells.draw(context, layout, true);
    const isClose = layout.scale === 0 && layout.width >= LINES_FROM * devicePixelRatio;
    if (looks.marks) this.drawPreview(context, this.frame, theme);
    if (looks.gridLines && isClose) drawGridLines(context, layout, theme);
    context.lineWidth = Math.round(devicePixelRatio);
    if (layout.grid) drawBorder(context, layout, layout.grid, theme);
    if (looks.marks) drawMarks(context, this.frame, theme, isClose);
  }

  /** The same palette as last time where that will do, since `cells` then recolours only what has changed. */
  private paletteFor(layout: Layout, states: number, theme: Theme): Uint32Array {
    const key = `${layout.scale > 0} ${layout.trailLength} ${states}`;
    if (this.palette?.key !== key || this.palette.theme !== theme) {
      this.palette = { key, theme, pixels: makePalette(layout, states, theme) };
    }
    return this.palette.pixels;
  }

  private drawPreview(context: Context, { layout, preview }: LifeFrame, theme: Theme): void {
    if (!preview) return;
    if (this.previewPalette?.theme !== theme) {
      this.previewPalette = { theme, pixels: new Uint32Array(256).fill(pixel(theme.accent), 1) };
    }
    this.preview.colour(layout, preview, this.previewPalette.pixels);
    this.preview.draw(context, layout, false);
  }
}

/** Shades what lies off a bounded grid, and draws its edge. */
function drawBorder(context: Context, layout: Layout, grid: Span, theme: Theme): void {
  const edge = outline(layout, grid, context.lineWidth / 2 + (layout.shear * layout.width) / 2);
  const outside = new Path2D(edge);
  outside.rect(0, 0, context.canvas.width, context.canvas.height);
  context.fillStyle = css(mix(theme.background, theme.alive, 0.06));
  context.fill(outside, "evenodd");
  context.strokeStyle = css(mix(theme.background, theme.alive, 0.55));
  context.stroke(edge);
}

function drawMarks(context: Context, { layout, status }: LifeFrame, theme: Theme, isClose: boolean): void {
  const line = context.lineWidth;
  context.strokeStyle = css(theme.accent);
  if (layout.selection) {
    const edge = outline(layout, layout.selection, line / 2);
    context.fillStyle = css(theme.accent, 0.14);
    context.fill(edge);
    context.stroke(edge);
  }
  if (layout.floating) {
    context.setLineDash([4 * line, 4 * line]);
    context.stroke(outline(layout, layout.floating, line / 2));
    context.setLineDash([]);
  } else if (layout.pointer && status.keyboard) {
    context.lineWidth = 2 * line;
    context.stroke(outline(layout, layout.pointer, isClose ? line : 4 * line));
  } else if (layout.pointer && isClose) {
    context.stroke(outline(layout, layout.pointer, line / 2));
  }
}
