// The patterns that the features are timed on.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { PatternFormat } from "zeroplayer";

const npm: typeof import("zeroplayer") = await import(pathToFileURL("pkg/zeroplayer.js").href);
await npm.default();

export const GLIDER = "bo$2bo$3o!";

export const library = (name: string) => readFileSync(`patterns/life/${name}.rle`, "utf8");

export const inRule = (rule: string, body: string) => `x = 0, y = 0, rule = ${rule}\n${body}`;

export const times = <T>(count: number, make: (index: number) => T) => Array.from({ length: count }, (_, i) => make(i));

/** The same whole numbers below a limit, on every run. */
function randomNumbers(): (limit: number) => number {
  let state = 1;
  return (limit) => {
    state = (Math.imul(state, 747_796_405) + 1) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** A half-alive square. */
export function soup(side: number, rule = "B3/S23"): string {
  const random = randomNumbers();
  const rows = times(side, () => times(side, () => "ob"[random(2)]).join(""));
  return `x = ${side}, y = ${side}, rule = ${rule}\n${rows.join("$\n")}!\n`;
}

export const soupOfCells = (cells: number) => soup(Math.round(Math.sqrt(2 * cells)));

export function converted(text: string, format: PatternFormat, generations = 0): string {
  const universe = npm.Universe.open(text);
  universe.advance(generations);
  const saved = new TextDecoder().decode(universe.save(format));
  universe.free();
  return saved;
}

/** Gliders in rows of 100, and a block that they leave behind. */
export function fleet(gliders: number): string {
  const row = ["bo8b", "2bo7b", "3o7b"].map((line) => line.repeat(100)).join("$\n");
  return inRule("B3/S23", `2o$2o40$${times(gliders / 100, () => row).join("8$\n")}!`);
}

/** An empty pattern with a script of one command for each paste. */
export function pastes(count: number, command: (index: number, place: string) => string): string {
  const random = randomNumbers();
  const script = times(count, (index) => `#C [[ ${command(index, `${7 * random(1000)} ${7 * random(1000)}`)} ]]\n`);
  return script.join("") + inRule("B3/S23", "!");
}

/** A rule file of this many random transitions among 16 states. */
export function ruleTable(transitions: number): string {
  const random = randomNumbers();
  const lines = times(transitions, () => [1 + random(15), ...times(5, () => random(16))].join(","));
  return `@RULE Random\n@TABLE\nn_states:16\nneighborhood:vonNeumann\nsymmetries:rotate4\n${lines.join("\n")}\n`;
}
