// Every feature at two sizes, through the page's modules, the programs and the npm package, as a Markdown table.
// Usage: npx tsx benches/features.ts [WORD...], which times only the features whose names have one of the words.
// The programs are those in target/release, or in the folder PROGRAMS.

import { withWasmPage } from "./browser.ts";
import { COREWAR } from "./features/corewar.ts";
import type { Feature } from "./features/feature.ts";
import { LIFE } from "./features/life.ts";
import { inPackage, inPage, inProgram, type Outcome, TIME_LIMIT_MS } from "./features/runners.ts";
import { printHeads, printRow } from "./table.ts";

/** A ratio this many times the expected one is marked as a cliff, unless the time is too short to tell. */
const CLIFF = 2.5;
const NOTICEABLE_MS = 100;

const figure = (number: number) => (number < 10 ? number.toFixed(1) : Math.round(number).toLocaleString("en-US"));

function cell({ measure, expected }: Feature, outcomes: Outcome[] | undefined): string {
  if (!outcomes) return "";
  const [small, large] = outcomes.map((outcome) => outcome?.[measure ?? "ms"]);
  const unit = measure ?? "ms";
  if (small === undefined) return `**over ${TIME_LIMIT_MS / 1000} s**`;
  if (large === undefined) return `**${figure(small)} ${unit}, over ${TIME_LIMIT_MS / 1000} s**`;
  const ratio = large / Math.max(small, 0.1);
  const text = `${figure(small)}, ${figure(large)} ${unit}: ${figure(ratio)}x`;
  return ratio > CLIFF * expected && (measure === "MB" || large > NOTICEABLE_MS) ? `**${text}**` : text;
}

const words = process.argv.slice(2).map((word) => word.toLowerCase());
const isChosen = ({ name }: Feature) => words.length === 0 || words.some((word) => name.toLowerCase().includes(word));

printHeads(["Feature", "Sizes", "Expected", "The page", "The programs", "The package"]);
await withWasmPage(async (tab) => {
  for (const feature of [...LIFE, ...COREWAR].filter(isChosen)) {
    const inputs = feature.sizes.map(feature.input);
    const { page, program, npm } = feature;
    const ways = [
      async () => page && inPage(tab, page, inputs),
      async () => program && inputs.map((input) => inProgram(program, input)),
      async () => npm && inPackage(npm, inputs),
    ];
    const cells: string[] = [];
    for (const way of ways) {
      const failed = (error: unknown) => {
        console.error(`${feature.name}: ${error}`);
        process.exitCode = 1;
        return "**failed**";
      };
      cells.push(await way().then((outcomes) => cell(feature, outcomes), failed));
    }
    const sizes = feature.sizes.map((size) => (size < 1e9 ? size.toLocaleString("en-US") : size.toExponential()));
    printRow([feature.name, `${sizes.join(" and ")} ${feature.unit}`, `${feature.expected}x`, ...cells]);
  }
});
console.log(`\nA cell has the cost at each size, and their ratio. Bold is over ${CLIFF} times the expected ratio.`);
