import type { Layout } from "zeroplayer";
import { TRAIL_LENGTH } from "../themes";

/** `Layout` counts positions modulo this. */
const MODULUS = 1e9;

const distance = (from: number, to: number): number => ((to - from + 1.5 * MODULUS) % MODULUS) - MODULUS / 2;

/** How lately each sample was alive. Trails fade by generations shown, not by the clock, so a paused page is still. */
export class Trails {
  /** `TRAIL_LENGTH + 1` while alive, then one less in each frame, down to 0. */
  warmth = new Uint8Array(0);
  private layout: Layout | undefined;

  clear(): void {
    this.layout = undefined;
  }

  update(layout: Layout, samples: Uint8Array, hasAdvanced: boolean): void {
    this.moveTo(layout);
    const { warmth } = this;
    const cooling = hasAdvanced ? 1 : 0;
    for (let index = 0; index < warmth.length; index++) {
      const before = warmth[index] as number;
      if (samples[index]) warmth[index] = TRAIL_LENGTH + 1;
      // Without a step, what was alive has been erased, and leaves nothing.
      else if (before) warmth[index] = before > TRAIL_LENGTH && !hasAdvanced ? 0 : before - cooling;
    }
  }

  /** Keeps the trails on their cells while the camera moves. */
  private moveTo(layout: Layout): void {
    const [old, source] = [this.layout, this.warmth];
    const { columns, rows } = layout;
    this.layout = layout;
    const across = old ? distance(old.firstColumn, layout.firstColumn) : 0;
    const down = old ? distance(old.firstRow, layout.firstRow) : 0;
    const isComparable = old?.scale === layout.scale;
    if (isComparable && across === 0 && down === 0 && old.columns === columns && old.rows === rows) return;
    this.warmth = new Uint8Array(columns * rows);
    if (!isComparable) return;
    const [first, last] = [Math.max(0, -across), Math.min(columns, old.columns - across)];
    for (let row = Math.max(0, -down); first < last && row < Math.min(rows, old.rows - down); row++) {
      const start = (row + down) * old.columns + across;
      this.warmth.set(source.subarray(start + first, start + last), row * columns + first);
    }
  }
}
