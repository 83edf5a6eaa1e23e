import { useEffect, useRef } from "preact/hooks";
import type { GifPreview } from "#wasm/npm";
import { prefersReducedMotion } from "../../shell/environment";
import { pixel } from "../viewer/themes";

/** The shortest delay that a GIF can have. */
export const LEAST_DELAY_MS = 20;

/** Plays a film's frames. With reduced motion, it shows the first. */
export function Preview({ preview, delay }: { preview: GifPreview; delay: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const isStill = prefersReducedMotion.value;
  useEffect(() => {
    const image = new ImageData(...preview.size);
    const pixels = new Uint32Array(image.data.buffer);
    const palette = Uint32Array.from(preview.palette, (colour) => pixel(colour));
    let start = 0;
    const showNext = () => {
      for (let index = 0; index < pixels.length; index++) {
        pixels[index] = palette[preview.pixels[start + index] as number] as number;
      }
      canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
      start = (start + pixels.length) % preview.pixels.length;
    };
    showNext();
    const timer = isStill ? undefined : setInterval(showNext, Math.max(delay, LEAST_DELAY_MS));
    return () => clearInterval(timer);
  }, [preview, delay, isStill]);
  return <canvas ref={canvas} role="img" aria-label="Preview" width={preview.size[0]} height={preview.size[1]} />;
}
