import { effect, signal } from "@preact/signals";
import { status } from "./engine";

/** More points than the chart has pixels. */
const MOST_POINTS = 1200;

/** The generations that have been shown in this run, and their populations. */
export const populations = signal<[number[], number[]]>([[], []]);

let run: number | undefined;

effect(() => {
  const now = status.value;
  if (!now) return;
  const [generation, population] = [Number(now.generation), Number(now.population)];
  let [generations, counts] = now.run === run ? populations.peek() : [[], []];
  run = now.run;
  if (!Number.isFinite(generation + population)) return;
  if (generations.at(-1) === generation && counts.at(-1) === population) return;
  // Going back, or editing, takes the later points away; a long run loses every other point.
  const thin = generations.length >= MOST_POINTS;
  const earlier = generations.findLastIndex((other) => other < generation) + 1;
  const kept = (_: number, index: number) => index < earlier && !(thin && index % 2 === 1);
  [generations, counts] = [generations.filter(kept), counts.filter(kept)];
  populations.value = [
    [...generations, generation],
    [...counts, population],
  ];
});
