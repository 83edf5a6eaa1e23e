import type { FrameLayout } from "#wasm/life-page";
import { Pixels } from "./pixels";
import { hasShapes, traceShape } from "./shapes";

type Context = CanvasRenderingContext2D;

/** One picture's worth of samples, ready to be drawn. */
export class Bitmap {
  private readonly pixels = new Pixels();
  private image = new ImageData(1, 1);
  private layout: FrameLayout | undefined;
  private readonly scratch = document.createElement("canvas");
  private isScratchStale = true;

  colour(layout: FrameLayout, samples: Uint8Array, palette: Uint32Array): void {
    const { columns, rows, scale, firstColumn, firstRow } = layout;
    const last = this.layout;
    if (last?.columns === columns && last.scale === scale) {
      this.pixels.scroll((firstRow - last.firstRow) * columns + firstColumn - last.firstColumn, samples.length);
    }
    this.pixels.show(samples, palette);
    this.layout = layout;
    this.image = new ImageData(new Uint8ClampedArray(this.pixels.values.buffer, 0, 4 * samples.length), columns, rows);
    this.isScratchStale = true;
  }

  /** An opaque bitmap covers the whole canvas. */
  draw(context: Context, layout: FrameLayout, isOpaque: boolean): void {
    const { x, y, width, height, shear } = layout;
    if (hasShapes(layout)) this.drawShapes(context, layout);
    else if (isOpaque && width === 1 && height === 1 && !shear) context.putImageData(this.image, x, y);
    else this.drawScaled(context, layout);
  }

  private drawScaled(context: Context, { x, y, width, height, shear }: FrameLayout): void {
    const { scratch, image } = this;
    if (scratch.width !== image.width || scratch.height !== image.height) {
      [scratch.width, scratch.height] = [image.width, image.height];
    }
    if (this.isScratchStale) scratch.getContext("2d")?.putImageData(image, 0, 0);
    this.isScratchStale = false;
    context.imageSmoothingEnabled = false;
    context.setTransform(width, 0, -shear * width, height, x + (shear * width) / 2, y);
    context.drawImage(scratch, 0, 0);
    context.resetTransform();
  }

  private drawShapes(context: Context, layout: FrameLayout): void {
    const paths = new Map<number, Path2D>();
    const blank = this.pixels.background;
    this.pixels.values.subarray(0, layout.columns * layout.rows).forEach((pixel, index) => {
      if (pixel === blank) return;
      const path = paths.get(pixel) ?? new Path2D();
      paths.set(pixel, path);
      traceShape(path, layout, index % layout.columns, Math.floor(index / layout.columns));
    });
    const style = (pixel: number) =>
      `rgb(${pixel & 255} ${(pixel >> 8) & 255} ${(pixel >> 16) & 255} / ${(pixel >>> 24) / 255})`;
    context.fillStyle = style(blank);
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    for (const [pixel, path] of paths) {
      context.fillStyle = style(pixel);
      context.fill(path);
    }
  }
}
