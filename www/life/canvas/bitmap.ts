import type { Layout } from "zeroplayer";
import { HEXAGONS_FROM, traceHexagon } from "./hexagon";

type Context = CanvasRenderingContext2D;

/** One picture's worth of samples as pixels, kept between frames. */
export class Bitmap {
  private image = new ImageData(1, 1);
  private pixels = new Uint32Array(this.image.data.buffer);
  private readonly scratch = document.createElement("canvas");
  private isScratchStale = true;
  private background = 0;

  /** Gives each sample its colour. Where a sample is 0, `under` decides instead. */
  colour(
    { columns, rows }: Layout,
    samples: Uint8Array,
    palette: Uint32Array,
    under?: [Uint8Array, Uint32Array],
  ): void {
    if (this.image.width !== columns || this.image.height !== rows) {
      this.image = new ImageData(columns, rows);
      this.pixels = new Uint32Array(this.image.data.buffer);
    }
    const { pixels } = this;
    this.isScratchStale = true;
    this.background = palette[0] ?? 0;
    if (under) {
      const [values, colours] = under;
      for (let index = 0; index < pixels.length; index++) {
        const sample = samples[index] as number;
        pixels[index] = (sample ? palette[sample] : colours[values[index] as number]) as number;
      }
      return;
    }
    // Most of most pictures is empty, so fill it at once and then skip four empty samples at a time.
    pixels.fill(this.background);
    const words = new Uint32Array(samples.buffer, samples.byteOffset, samples.length >> 2);
    for (let word = 0; word < words.length; word++) {
      const four = words[word] as number;
      if (four === 0) continue;
      pixels[4 * word] = palette[four & 255] as number;
      pixels[4 * word + 1] = palette[(four >> 8) & 255] as number;
      pixels[4 * word + 2] = palette[(four >> 16) & 255] as number;
      pixels[4 * word + 3] = palette[four >>> 24] as number;
    }
    for (let index = 4 * words.length; index < pixels.length; index++) {
      pixels[index] = palette[samples[index] as number] as number;
    }
  }

  /** An opaque bitmap covers the whole canvas. */
  draw(context: Context, layout: Layout, isOpaque: boolean): void {
    const { x, y, width, shear } = layout;
    if (shear && width >= HEXAGONS_FROM) this.drawHexagons(context, layout);
    else if (isOpaque && width === 1 && !shear) context.putImageData(this.image, x, y);
    else this.drawScaled(context, layout);
  }

  private drawScaled(context: Context, { x, y, width, height, shear }: Layout): void {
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

  private drawHexagons(context: Context, layout: Layout): void {
    const paths = new Map<number, Path2D>();
    const blank = this.background;
    this.pixels.forEach((pixel, index) => {
      if (pixel === blank) return;
      const path = paths.get(pixel) ?? new Path2D();
      paths.set(pixel, path);
      traceHexagon(path, layout, index % layout.columns, Math.floor(index / layout.columns));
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
