// Soups a second in Life, beside apgsearch's engine, as a Markdown table.
// Usage: npx tsx benches/search.ts [PROGRAM], where PROGRAM is target/release/life unless given.

import { execFileSync } from "node:child_process";
import { withWasmPage } from "./browser.ts";
import { lifelibProgram } from "./life/contenders.ts";

const SOUPS = 40_000;
const SEED = "bench_";
const ROUNDS = 3;
const SECONDS_LIMIT = 600;

const program = process.argv[2] ?? "target/release/life";
const output = (command: string, ...args: string[]) =>
  execFileSync(command, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"], timeout: 1000 * SECONDS_LIMIT });

interface Run {
  seconds: number;
  blocks: number;
}

function blocksIn(census: string): number {
  const { objects }: { objects: { apgcode: string; count: number }[] } = JSON.parse(census);
  return objects.find(({ apgcode }) => apgcode === "xs4_33")?.count ?? 0;
}

function peer(): Run {
  const text = output(lifelibProgram("benches/search/lifelib_soups.cpp", "b3s23"), `${SOUPS}`, SEED);
  return { seconds: Number(/^[\d.]+$/m.exec(text)?.[0]), blocks: Number(/^xs4_33 (\d+)/m.exec(text)?.[1]) };
}

function native(threads: number): Run {
  const start = performance.now();
  const census = output(program, "--search", `${SOUPS}`, "--seed", SEED, "--threads", `${threads}`, "--json");
  return { seconds: (performance.now() - start) / 1000, blocks: blocksIn(census) };
}

async function wasm(): Promise<Run> {
  const { seconds, census } = await withWasmPage((page) =>
    page.evaluate(
      async ([seed, count]) => {
        const address = new URL("target/wasm/npm/zeroplayer.js", location.href).href;
        const tools: typeof import("#wasm/npm") = await import(address);
        await tools.default();
        // The browser itself is still starting up, on the same few cores.
        await new Promise((settled) => setTimeout(settled, 1000));
        const start = performance.now();
        const census = new tools.SoupRunner("B3/S23", "C1").run({ seed, from: 0, count });
        return { seconds: (performance.now() - start) / 1000, census };
      },
      [SEED, SOUPS] as const,
    ),
  );
  return { seconds, blocks: blocksIn(census) };
}

const contenders = [peer, () => native(1), () => native(2), wasm];
const best = contenders.map(() => 0);
const blocks = contenders.map(() => 0);
for (let round = 0; round < ROUNDS; round++) {
  for (const [index, contender] of contenders.entries()) {
    const run = await contender();
    [best[index], blocks[index]] = [Math.max(best[index] ?? 0, SOUPS / run.seconds), run.blocks];
  }
}
const [theirs = 0, one = 0, two = 0, browser = 0] = best;
const [theirBlocks = 0, ...ourBlocks] = blocks;
// The peer drops escaping gliders, so a few of its soups end otherwise.
if (new Set(ourBlocks).size > 1 || !ourBlocks.every((count) => Math.abs(count / theirBlocks - 1) < 0.001)) {
  throw new Error(`The counts of blocks differ: ${blocks}`);
}

const rows = [
  ["Native, one thread", one, "the peer", theirs, 1.2],
  ["Wasm in Chromium", browser, "the peer", theirs, 0.6],
  ["Native, two threads", two, "one thread", one, 1.8],
] as const;
const whole = (rate: number) => Math.round(rate).toLocaleString("en-US");
console.log("| | Soups a second | Against | Ratio | At least |\n|---|--:|---|--:|--:|");
console.log(`| The peer | ${whole(theirs)} | | | |`);
for (const [name, rate, against, base, least] of rows) {
  console.log(`| ${name} | ${whole(rate)} | ${against} | ${(rate / base).toFixed(2)}x | ${least}x |`);
}
process.exitCode = rows.some(([, rate, , base, least]) => rate / base < least) ? 1 : 0;
