// Cells a second on tori that never settle, beside a bare loop for Life, as a Markdown table.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withWasmPage } from "./browser.ts";
import { native, wasm } from "./life/contenders.ts";
import { inputFiles, type Workload } from "./life/workloads.ts";
import { printTable } from "./table.ts";

const ROUNDS = Number(process.env.RUNS ?? 3);
const BARE_GENERATIONS = 600_000;
/** Just short of the length at which a run starts to look for a cycle. */
const GENERATIONS = 60_000;
const TORI = [
  [1024, "B34/S34:T1024,1024", "bo"],
  [1000, "B34/S34:T1000,1000", "bo"],
  [1000, "B34/S34:K1000*,1000", "bo"],
  [1024, "B34-q/S34-t5i:T1024,1024", "bo"],
  [1024, "345/2/4:T1024,1024", ".A"],
] as const;

const folder = mkdtempSync(join(tmpdir(), "zeroplayer-"));
const [program, module] = [join(folder, "bare"), join(folder, "bare.wasm")];
const rustc = (...options: string[]) =>
  execFileSync("rustc", ["--edition=2024", "-O", "benches/limit/bare_loop.rs", ...options], { stdio: "inherit" });
rustc("-Ctarget-cpu=native", "-o", program);
rustc("--target=wasm32-unknown-unknown", "--crate-type=cdylib", "-Ctarget-feature=+simd128", "-o", module);

function bareRate([seconds = 0, cells = 0, population]: number[]): number {
  if (population !== 5) throw new Error(`The bare loop has made ${population} cells of a glider.`);
  return (cells * BARE_GENERATIONS) / seconds;
}

const bareNative = () => bareRate(`${execFileSync(program, [`${BARE_GENERATIONS}`])}`.split(" ").map(Number));

const bareWasm = () =>
  withWasmPage((page) =>
    page.evaluate(
      async ([bytes, generations]) => {
        const { instance } = await WebAssembly.instantiate(new Uint8Array(bytes));
        const { run, cells } = instance.exports as { run(generations: number): number; cells(): number };
        await new Promise((settled) => setTimeout(settled, 1000));
        const start = performance.now();
        const population = run(generations);
        return [(performance.now() - start) / 1000, cells(), population];
      },
      [[...readFileSync(module)], BARE_GENERATIONS] as const,
    ),
  ).then(bareRate);

async function rates([side, rule, tags]: (typeof TORI)[number]): Promise<number[]> {
  const input = { side, rule, tags };
  const workload: Workload = { group: "dense", name: rule, input, generations: GENERATIONS, peer: "QuickLife" };
  const files = inputFiles(workload, folder);
  const runs = files ? [await wasm(workload, files), native(workload, files.ours, 1)] : [];
  if (runs[0]?.population !== runs[1]?.population) throw new Error(`${rule}: the populations differ.`);
  return runs.map((run) => (side * side * GENERATIONS) / (run?.seconds ?? Infinity));
}

// Taking turns spreads the machine's slow spells over all of them.
const best: number[][] = [];
for (let round = 0; round < ROUNDS; round++) {
  const found = [[await bareWasm(), bareNative()]];
  for (const torus of TORI) found.push(await rates(torus));
  found.forEach((row, index) => {
    best[index] = row.map((rate, column) => Math.max(rate, best[index]?.[column] ?? 0));
  });
}
rmSync(folder, { recursive: true });

const share = (rate: number, column: number) => `${((100 * rate) / (best[0]?.[column] ?? 0)).toFixed(0)}%`;
printTable(
  ["Billions of cells a second", "wasm in Chromium", "Of the limit", "Native", "Of the limit"],
  ["The limit: a bare loop for Life", ...TORI.map(([, rule]) => `\`${rule}\``)].map((name, index) => [
    name,
    ...(best[index] ?? []).flatMap((rate, column) => [(rate / 1e9).toFixed(0), share(rate, column)]),
  ]),
);
