// Times Life against its peers and prints Markdown tables. Arguments, if any, name the rows or groups to run.
// RUNS sets how many turns each contender gets; its best time counts.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { lifelib, native, peer, type Result, upattern, wasm } from "./life/contenders.ts";
import { type Input, inputFiles, WORKLOADS, type Workload } from "./life/workloads.ts";
import { printTable } from "./table.ts";

type Contender = "peer" | "wasm" | "native" | "paired" | "lifelib" | "squeezed";
type Row = { workload: Workload; best: Partial<Record<Contender, Result>> };

/** A run on a quarter of the memory is given up once it has taken this many times as long. */
const PATIENCE = 100;

async function measure(workload: Workload, input: Input): Promise<Row> {
  const file = input.ours;
  const best: Row["best"] = {};
  const record = (contender: Contender, result?: Result) => {
    if (!result) return;
    const expected = best.peer?.population ?? result.population;
    if (result.population !== expected) {
      throw new Error(`${workload.name}: ${contender} counts ${result.population} cells, and the peer ${expected}`);
    }
    if (result.seconds < (best[contender]?.seconds ?? Infinity)) best[contender] = result;
  };
  // Taking turns spreads the machine's slow spells over all of them.
  for (let run = 0; run < Number(process.env.RUNS ?? 3); run++) {
    record("peer", peer(workload, input.peer));
    record("wasm", await wasm(workload, input));
    record("native", native(workload, file, 1));
    if (["chaotic", "giant"].includes(workload.group)) record("paired", native(workload, file, 2));
    if (workload.group === "structured") record("lifelib", lifelib(workload, file));
    if (workload.group === "chaotic") record("lifelib", upattern(workload, file));
  }
  if (workload.group === "structured" && best.wasm?.bytes) {
    record("squeezed", await wasm(workload, input, Math.floor(best.wasm.bytes / 4), PATIENCE * best.wasm.seconds));
  }
  return { workload, best };
}

const seconds = ({ best }: Row, contender: Contender) => best[contender]?.seconds ?? Number.NaN;
const speed = (row: Row, contender: Contender) => seconds(row, "peer") / seconds(row, contender);
const geometricMean = (values: number[]) =>
  values.reduce((product, value) => product * value, 1) ** (1 / values.length);
const times = (ratio: number) => (Number.isNaN(ratio) ? "" : `${ratio.toFixed(ratio < 10 ? 2 : 0)}x`);
const megabytes = (result?: Result) => (result?.bytes ? `${(result.bytes / 1e6).toFixed(0)} MB` : "");

const chosen = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), "zeroplayer-"));
const rows: Row[] = [];
for (const workload of WORKLOADS) {
  if (chosen.length === 0 || chosen.includes(workload.name) || chosen.includes(workload.group)) {
    const files = inputFiles(workload, folder);
    if (files) {
      console.error(`timing ${workload.name}`);
      rows.push(await measure(workload, files));
    } else console.log(`Left out: ${workload.name}, since MORE_PATTERNS has no ${workload.input}.\n`);
  }
}
rmSync(folder, { recursive: true });

const RIVALS = ["wasm", "native", "paired", "lifelib"] as const;
const inGroup = (group: string) => rows.filter((row) => row.workload.group === group);
const collection = inGroup("collection");
const summary = (name: string, rows: Row[]) => {
  const [speeds = [], natively = []] = (["wasm", "native"] as const).map((it) => rows.map((row) => speed(row, it)));
  const sorted = speeds.toSorted((a, b) => a - b);
  const middle = sorted.slice(Math.floor((sorted.length - 1) / 2), Math.floor(sorted.length / 2) + 1);
  const ratios = [geometricMean(speeds), geometricMean(middle), sorted[0] ?? Number.NaN].map(times);
  const larger = rows.filter(({ best }) => (best.wasm?.bytes ?? 0) > (best.peer?.bytes ?? 0));
  const counts = [speeds.filter((it) => it < 1).length, larger.length];
  return [name, `${rows.length}`, ...ratios, ...counts.map(String), times(geometricMean(natively))];
};
if (collection.length > 0) {
  const kinds = [...new Set(collection.map((row) => row.workload.kind ?? ""))];
  const ofKind = (kind: string) => collection.filter((row) => row.workload.kind === kind);
  printTable(
    ["The collection, in wasm", "Rows", "Mean", "Median", "Lowest", "Slower than bgolly", "More memory", "Native mean"],
    [...kinds.map((kind) => summary(kind, ofKind(kind))), summary("All", collection)],
  );
}
printTable(
  ["Group", "wasm in Chromium", "Native", "Native, two threads", "lifelib"],
  [...new Set(rows.map((row) => row.workload.group))].map((group) => [
    group,
    ...RIVALS.map((rival) => times(geometricMean(inGroup(group).map((row) => speed(row, rival))))),
  ]),
);
printTable(
  ["Workload", "Generations", "Population", "Peer", "wasm", "Native", "Two threads", "lifelib"],
  rows.map((row) => [
    row.workload.name,
    row.workload.generations > 9999 ? `2^${Math.log2(row.workload.generations)}` : `${row.workload.generations}`,
    row.best.peer?.population ?? "",
    `${seconds(row, "peer").toFixed(2)} s (${row.workload.peer})`,
    ...RIVALS.map((rival) => times(speed(row, rival))),
  ]),
);
printTable(
  ["Workload", "The peer's peak", "wasm's peak", "Peak on a quarter budget", "Time on a quarter budget"],
  ["collection", "structured", "giant", "streams", "tables"]
    .flatMap(inGroup)
    .map((row) => [
      row.workload.name,
      ...[row.best.peer, row.best.wasm, row.best.squeezed].map(megabytes),
      times(seconds(row, "squeezed") / seconds(row, "wasm")) ||
        (row.workload.group === "structured" ? `over ${PATIENCE}x` : ""),
    ]),
);
const [history, life] = ["history-soup", "life-soup"].map((name) => rows.find((row) => row.workload.name === name));
if (history && life) {
  const ratio = (contender: Contender) => times(seconds(history, contender) / seconds(life, contender));
  console.log(`The LifeHistory soup takes ${ratio("wasm")} as long as in Life, and natively ${ratio("native")}.`);
}
