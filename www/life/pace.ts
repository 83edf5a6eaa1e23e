import { signal } from "@preact/signals";

interface Speed {
  label: string;
  /** The label in full. */
  words: string;
  stepsPerSecond: number;
  /** Generations in a step. Without it, each step is twice the last. */
  stride?: bigint;
}

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/** Hyperspeed stops doubling here, well short of the largest step that the engine takes. */
const LONGEST_STRIDE = 1n << 900n;
/** Animation frames come a little early or late. */
const JITTER_MS = 4;

function perSecond(rate: number): Speed {
  return {
    label: `${rate}/s`,
    words: `${rate} generation${rate > 1 ? "s" : ""} a second`,
    stepsPerSecond: rate,
    stride: 1n,
  };
}

function perFrame(power: number): Speed {
  const stride = 1n << BigInt(power);
  const short = power <= 10 ? stride : `2${[...`${power}`].map((digit) => SUPERSCRIPTS[Number(digit)]).join("")}`;
  return {
    label: `×${short}`,
    words: `${stride.toLocaleString("en")} generations a frame`,
    stepsPerSecond: 60,
    stride,
  };
}

const HYPERSPEED: Speed = { label: "Hyper", words: "Hyperspeed: each step is twice the last", stepsPerSecond: 8 };
export const SPEEDS = [
  ...[1, 2, 5, 10, 20, 30, 60].map(perSecond),
  ...[1, 2, 3, 4, 6, 8, 10, 13, 16, 20].map(perFrame),
  HYPERSPEED,
];

/** An index into `SPEEDS`. */
export const speedIndex = signal(5);
export const speed = (): Speed => SPEEDS[speedIndex.value] ?? HYPERSPEED;

export function changeSpeed(by: number): void {
  speedIndex.value = Math.max(0, Math.min(speedIndex.value + by, SPEEDS.length - 1));
}

/** Says when playing takes its next step, and how long a step. */
export class Pace {
  private last = -Infinity;
  private doubling = 1n;

  restart(): void {
    this.last = -Infinity;
    this.doubling = 1n;
  }

  /** The generations to run in the animation frame at this time, if any. */
  due(time: number): bigint | undefined {
    const { stepsPerSecond, stride } = speed();
    const interval = 1000 / stepsPerSecond;
    if (time - this.last < interval - JITTER_MS) return undefined;
    // Keeping to the beat holds the rate on a screen of any frequency; after a stall the beat starts afresh.
    this.last = time - this.last < 2 * interval ? this.last + interval : time;
    const generations = stride ?? this.doubling;
    this.doubling = stride ? 1n : generations < LONGEST_STRIDE ? 2n * generations : generations;
    return generations;
  }
}
