import { computed, signal } from "@preact/signals";
import type { Breakpoints, Watch } from "zeroplayer";
import { players } from "./roster";

/** The address of the cell being inspected. */
export const chosenCell = signal<number | undefined>(undefined);
/** The number of the process being followed. */
export const chosenProcess = signal<number | undefined>(undefined);

export const breakAddresses = signal<number[]>([]);
export const breakCycles = signal<number[]>([]);
export const watches = signal<Watch[]>([]);
export const breakOnElimination = signal(false);

export const breakpoints = computed<Breakpoints>(() => ({
  lines: players.value.flatMap((it, seat) => it.breakLines.value.map((line) => ({ player: seat + 1, line }))),
  addresses: breakAddresses.value,
  cycles: breakCycles.value,
  watches: watches.value,
  elimination: breakOnElimination.value,
}));

/** A sorted list with a number added or, if it is there, taken out. */
export function toggled(list: number[], item: number): number[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item].sort((a, b) => a - b);
}

export function isWatchedAlone(address: number): boolean {
  return watches.value.some(({ first, last }) => first === address && last === address);
}

export function toggleWatch(watch: Watch): void {
  const others = watches.value.filter(({ first, last }) => first !== watch.first || last !== watch.last);
  watches.value = others.length < watches.value.length ? others : [...others, watch];
}
