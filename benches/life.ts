// Times Life against its peers and prints Markdown tables. Arguments, if any, name the rows or groups to run.
// RUNS sets how many turns each contender gets; its best time counts.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bgolly, lifelib, native, type Result, wasm } from "./life/contenders.ts";
import { inputFile, WORKLOADS, type Workload } from "./life/workloads.ts";

type Contender = "bgolly" | "wasm" | "native" | "lifelib" | "squeezed";
type Row = { workload: Workload; best: Partial<Record<Contender, Result>> };

/** A run on a quarter of the memory is given up once it has taken this many times as long. */
const PATIENCE = 100;

async function measure(workload: Workload, file: string): Promise<Row> {
  const best: Row["best"] = {};
  const record = (contender: Contender, result?: Result) => {
    if (!result) return;
    const expected = best.bgolly?.population ?? result.population;
    if (result.population !== expected) {
      throw new Error(`${workload.name}: ${contender} counts ${result.population} cells, and bgolly ${expected}`);
    }
    if (result.seconds < (best[contender]?.seconds ?? Infinity)) best[contender] = result;
  };
  // Taking turns spreads the machine's slow spells over all of them.
  for (let run = 0; run < Number(process.env.RUNS ?? 3); run++) {
    record("bgolly", bgolly(workload, file));
    record("wasm", await wasm(workload, file));
    record("native", native(workload, file));
    if (workload.group === "structured") {
      record("lifelib", lifelib(workload, file));
    }
  }
  if (workload.group === "structured" && best.wasm?.bytes) {
    record("squeezed", await wasm(workload, file, Math.floor(best.wasm.bytes / 4), PATIENCE * best.wasm.seconds));
  }
  return { workload, best };
}

const seconds = ({ best }: Row, contender: Contender) => best[contender]?.seconds ?? Number.NaN;
const speed = (row: Row, contender: Contender) => seconds(row, "bgolly") / seconds(row, contender);
const geometricMean = (values: number[]) => values.reduce((product, value) => product * value) ** (1 / values.length);
const times = (ratio: number) => (Number.isNaN(ratio) ? "" : `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`);
const megabytes = (result?: Result) => (result?.bytes ? `${(result.bytes / 1e6).toFixed(0)} MB` : "");

function printTable(heads: string[], lines: string[][]): void {
  const print = (cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
  [heads, heads.map(() => "---"), ...lines].forEach(print);
  console.log();
}

const chosen = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "zeroplayer-"));
const rows: Row[] = [];
for (const workload of WORKLOADS) {
  if (chosen.length === 0 || chosen.includes(workload.name) || chosen.includes(workload.group)) {
    console.error(`timing ${workload.name}`);
    rows.push(await measure(workload, inputFile(workload, folder)));
  }
}
rmSync(folder, { recursive: true });

const RIVALS = ["wasm", "native", "lifelib"] as const;
const inGroup = (group: string) => rows.filter((row) => row.workload.group === group);
printTable(
  ["Group", "wasm in Chromium", "Our native build", "lifelib"],
  [...new Set(rows.map((row) => row.workload.group))].map((group) => [
    group,
    ...RIVALS.map((rival) => times(geometricMean(inGroup(group).map((row) => speed(row, rival))))),
  ]),
);
printTable(
  ["Workload", "Generations", "Population", "bgolly", "wasm", "Native", "lifelib"],
  rows.map((row) => [
    row.workload.name,
    row.workload.generations > 9999 ? `2^${Math.log2(row.workload.generations)}` : `${row.workload.generations}`,
    row.best.bgolly?.population ?? "",
    `${seconds(row, "bgolly").toFixed(2)} s (${row.workload.peer})`,
    ...RIVALS.map((rival) => times(speed(row, rival))),
  ]),
);
printTable(
  ["Workload", "bgolly's peak", "wasm's peak", "Peak on a quarter budget", "Time on a quarter budget"],
  inGroup("structured").map((row) => [
    row.workload.name,
    ...[row.best.bgolly, row.best.wasm, row.best.squeezed].map(megabytes),
    times(seconds(row, "squeezed") / seconds(row, "wasm")) || `over ${PATIENCE}x`,
  ]),
);
