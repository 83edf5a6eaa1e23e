import { batch, computed, effect, signal } from "@preact/signals";
import { reportError } from "../../shell/notices";
import { Speeds } from "../../shell/speeds";
import { counted, formatCount } from "../../shell/text";
import type { Frame, Move } from "../worker";
import { chosenCell, chosenProcess } from "./debugging";
import { engine } from "./engine";

const atRate = (rate: number) => ({
  rate,
  label: `${formatCount(rate)}/s`,
  words: `${counted(rate, "cycle")} a second`,
});

export const speeds = new Speeds(
  [
    ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000].map(atRate),
    { rate: Infinity, label: "Flat out", words: "As fast as it will go" },
  ],
  "1,000/s",
);

/** After a longer gap, as in a hidden tab, play goes on rather than catch up. */
const LONGEST_FRAME_MS = 100;

/** The battle as it was last seen. */
export const frame = signal<Frame | undefined>(undefined);
export const cycle = computed(() => frame.value?.status.cycle ?? 0);
const isOver = computed(() => frame.value?.verdict !== undefined);
/** At the chosen speed, or flat out to the end. */
export const playing = signal<"paced" | "rushing" | undefined>(undefined);
/** Whether spare time goes into finding the battle's end, for the timeline. */
export const surveying = signal(true);

const moves: Move[] = [];
/** Work that frames must wait for, such as loading another battle. */
const holds = new Set<Promise<unknown>>();
let isPumping = false;
let isStale = false;
/** How often play has been started. */
let plays = 0;
/** The part of a cycle that is due but not yet played. */
let owed = 0;
/** Whether the last move was one of play, and so one that a pause or another speed should cut short. */
let isInPlay = false;

function nextMove(elapsedMs: number): Move | undefined {
  const isUnderWay = frame.peek()?.arrived === false;
  const [first] = moves;
  if (first && isUnderWay && !isInPlay && first.kind !== "seek") return undefined;
  const mode = playing.peek();
  if (first || (!mode && isInPlay)) {
    isInPlay = false;
    return moves.shift() ?? (isUnderWay ? { kind: "step", cycles: 0 } : undefined);
  }
  if (!mode || (isUnderWay && !isInPlay)) return undefined;
  isInPlay = true;
  const speed = mode === "rushing" ? Infinity : speeds.chosen.rate;
  if (speed === Infinity) return { kind: "play", cycles: Infinity };
  owed += (speed * Math.min(elapsedMs, LONGEST_FRAME_MS)) / 1000;
  const cycles = Math.floor(owed);
  owed -= cycles;
  return cycles > 0 ? { kind: "play", cycles } : undefined;
}

/** `isOfThisPlay` is false for a frame that was asked for before play was last started. */
function show(next: Frame, isOfThisPlay: boolean): void {
  const { stop, verdict } = next;
  batch(() => {
    frame.value = next;
    if (!isOfThisPlay || !playing.peek() || !(stop || verdict)) return;
    pause();
    if (stop && "process" in stop) chosenProcess.value = stop.process;
    if (stop?.kind === "write") chosenCell.value = stop.address;
  });
}

function hasWork(): boolean {
  const last = frame.peek();
  const isUnfinished = last && (!last.arrived || (surveying.peek() && last.lastCycle === undefined));
  return Boolean(isStale || moves.length > 0 || playing.peek() || isUnfinished);
}

/** Asks the worker for one frame at a time, for as long as anything is going on. */
async function pump(): Promise<void> {
  let before = performance.now();
  while (hasWork()) {
    const now = await new Promise(requestAnimationFrame);
    while (holds.size > 0) await Promise.allSettled(holds);
    const move = nextMove(Math.max(0, now - before));
    before = now;
    const last = frame.peek();
    // Between two cycles of a slow battle there is nothing new to fetch.
    if (!move && !isStale && last?.arrived && last.lastCycle !== undefined) continue;
    isStale = false;
    const request = { move, cell: chosenCell.peek(), process: chosenProcess.peek(), survey: surveying.peek() };
    const playsBefore = plays;
    const next = await engine.call((api) => api.frame(request));
    if (!next) return pause();
    show(next, isInPlay && plays === playsBefore);
  }
}

/** Fetches a new frame, and more for as long as they are needed. */
function refresh(): void {
  isStale = true;
  if (isPumping) return;
  isPumping = true;
  const rest = () => {
    isPumping = false;
    if (isStale) refresh();
  };
  pump().catch(reportError).finally(rest);
}

/** Keeps the moves that are asked for from now on until some work is done. Its failure becomes a notice. */
export function holdFor(work: Promise<void>): Promise<void> {
  const held = work.catch(reportError).finally(() => {
    holds.delete(held);
    refresh();
  });
  holds.add(held);
  return held;
}

export function pause(): void {
  playing.value = undefined;
}

/** Pauses, and forgets the moves that are still to be made. */
export function halt(): void {
  moves.length = 0;
  pause();
}

export function play(mode: "paced" | "rushing"): void {
  if (mode === "paced" && isOver.peek() && moves.length === 0) moves.push({ kind: "seek", cycle: 0 });
  // The first cycle comes at once, even at the slowest speed.
  owed = 1;
  plays += 1;
  playing.value = mode;
  refresh();
}

/** Pauses, and makes a move after those already asked for. A seek takes their place. */
export function go(move: Move): void {
  pause();
  const last = moves.at(-1);
  if (move.kind === "seek") moves.length = 0;
  if (move.kind === "step" && last?.kind === "step" && move.cycles * last.cycles > 0) last.cycles += move.cycles;
  else moves.push({ ...move });
  refresh();
}

export function seek(cycle: number): void {
  go({ kind: "seek", cycle });
}

/** Returns to a cycle in a battle that has been loaded again, before any other move. */
export function returnTo(cycle: number): void {
  isInPlay = false;
  moves.unshift({ kind: "seek", cycle });
}

effect(() => {
  if (chosenCell.value !== undefined || chosenProcess.value !== undefined) refresh();
});
