// Corewar's features.

import { readdirSync, readFileSync } from "node:fs";
import type { Feature, Input } from "./feature.ts";
import { times } from "./patterns.ts";

const champion = (name: string) => readFileSync(`patterns/corewar/${name}`, "utf8");
const FIELD = readdirSync("patterns/corewar").map(champion);

/** Champions of the field in turn, each with a name of its own. */
function entrants(count: number): Input {
  const renamed = (index: number) =>
    `.name "Entrant ${index}"\n${FIELD[index % FIELD.length]?.replace(/^\.name.*/m, "")}`;
  return { texts: times(count, renamed), count };
}

const battleFor = (count: number): Input => ({ texts: ["hydra.s", "tide.s"].map(champion), count });

/** Ends with twice as many processes for each round, no two of them alike. */
function crowd(processes: number): Input {
  const source = readFileSync("benches/champions/census.s", "utf8");
  return { texts: [source.replace("%17", `%${Math.log2(processes) + 1}`)], count: 0 };
}

const CYCLES = { sizes: [2000, 20_000], unit: "cycles", expected: 10 } satisfies Partial<Feature>;

/** Plays the page's contest of the input's `option`, as its workers do. */
const contest: Feature["page"] =
  ({ corewar }, { texts, option }) =>
  () => {
    const entrants = texts.map((source, index) => ({ name: `${index}`, source }));
    const rules = { variant: "reference", processLimit: 2_000_000 } as const;
    const kind = option === "gauntlet" ? "gauntlet" : "ranking";
    const contest = new corewar.Contest({ kind, entrants, unshelved: [], rules, dialect: "42" }, 1);
    for (let step = contest.step(); step.next; step = contest.step(corewar.playMatch(step.next)));
  };

export const COREWAR: Feature[] = [
  {
    name: "Assemble a source of labels and comments",
    sizes: [5000, 50_000],
    unit: "lines",
    expected: 10,
    input: (lines) => {
      const labels = times(lines, (line) => `label_${line}: # Line ${line}\n`).join("");
      return { texts: [`.name "Long"\n.comment ""\n${labels}zjmp %:label_0\n`], count: 0 };
    },
    page:
      ({ corewar }, { texts }) =>
      () => {
        const editor = new corewar.BattleEditor();
        editor.apply({ kind: "load", setup: undefined, cycle: 0, ids: [] });
        editor.apply({ kind: "start", players: texts.map((source) => ({ source })), rules: undefined });
        editor.state();
      },
    program: (_, files) => ["asm", ...files],
    npm:
      ({ assemble }, _, [file]) =>
      () =>
        assemble(file),
  },
  {
    name: "Play a battle",
    ...CYCLES,
    input: battleFor,
    page: ({ corewar }, { texts, count }) => {
      const editor = new corewar.BattleEditor();
      editor.apply({ kind: "load", setup: undefined, cycle: 0, ids: [] });
      editor.apply({ kind: "start", players: texts.map((source) => ({ source })), rules: undefined });
      const request = { play: undefined, cell: undefined, process: undefined, survey: false };
      return () => editor.frame({ ...request, jumps: [{ seek: count }] }, 1e6);
    },
    program: ({ count }, files) => ["corewar", "-d", count, ...files],
    npm:
      ({ Battle, assemble }, { count }, files) =>
      () =>
        new Battle(files.map(assemble)).run(count),
  },
  {
    name: "Play a battle a cycle at a time",
    ...CYCLES,
    input: battleFor,
    npm:
      ({ Battle, assemble }, { count }, files) =>
      () => {
        const battle = new Battle(files.map(assemble));
        for (let cycle = 1; cycle <= count; cycle++) battle.run(cycle);
      },
  },
  {
    name: "Play a crowd with no two alike",
    sizes: [4096, 65_536],
    unit: "processes",
    expected: 16,
    input: crowd,
    page:
      ({ corewar }, _, files) =>
      () =>
        new corewar.Battle(files.map(corewar.assemble)).run(),
    program: (_, files) => ["corewar", ...files],
    npm:
      ({ Battle, assemble }, _, files) =>
      () =>
        new Battle(files.map(assemble)).run(),
  },
  {
    name: "Log a battle",
    ...CYCLES,
    input: (count) => ({ texts: ["pulse.s", "scout.s"].map(champion), count }),
    program: ({ count }, files) => ["corewar", "-v", 31, "-d", count, ...files],
  },
  {
    name: "Explain a crowd's battle",
    sizes: [256, 4096],
    unit: "processes",
    expected: 16,
    input: crowd,
    page: ({ corewar }, { texts }) => {
      const editor = new corewar.BattleEditor();
      editor.apply({ kind: "load", setup: undefined, cycle: 0, ids: [] });
      editor.apply({ kind: "start", players: texts.map((source) => ({ source })), rules: undefined });
      return () => editor.explain();
    },
    program: (_, files) => ["corewar", "--explain", ...files],
  },
  {
    name: "A GIF of a battle",
    sizes: [20, 200],
    unit: "frames",
    expected: 10,
    input: battleFor,
    page:
      ({ corewar }, { count }, files) =>
      () => {
        return new corewar.Battle(files.map(corewar.assemble)).toGif(0, 10_000, count, 50, () => {});
      },
    npm:
      ({ Battle, assemble }, { count }, files) =>
      () => {
        return new Battle(files.map(assemble)).toGif(0, 10_000, count, 50, () => {});
      },
  },
  {
    name: "A tournament",
    sizes: [10, 20],
    unit: "champions",
    expected: 4,
    input: entrants,
    page: contest,
    program: (_, files) => ["corewar", "--tournament", "--threads", 1, ...files],
  },
  {
    name: "A gauntlet",
    sizes: [10, 100],
    unit: "champions",
    expected: 10,
    input: (count) => ({ ...entrants(count), option: "gauntlet" }),
    page: contest,
    program: (_, files) => ["corewar", "--gauntlet", "--threads", 1, ...files],
  },
  {
    name: "Tune a champion",
    sizes: [2, 8],
    unit: "rounds",
    expected: 4,
    input: (count) => ({ texts: ["mortar.s", "pulse.s", "scout.s", "ember.s", "nomad.s"].map(champion), count }),
    program: ({ count }, files) => ["corewar", "--tune", "--rounds", count, "--threads", 1, ...files],
  },
];
