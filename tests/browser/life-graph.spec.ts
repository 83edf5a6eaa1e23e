import { expect, test } from "@playwright/test";
import type { ViewerStatus } from "#wasm/life-page";
import { PopulationGraph } from "../../www/life/state/population";

const shown = (generation: number, population: number, lastEdit = 1, lastEditAt = 0) =>
  ({
    generation: `${generation}`,
    population: `${population}`,
    timeline: 1,
    lastEdit,
    lastEditAt: `${lastEditAt}`,
  }) as ViewerStatus;

test("however long the run, the graph keeps each interval's least and greatest", () => {
  const graph = new PopulationGraph();
  const extremes = new Map([
    [3, 5],
    [821, 319],
    [7001, 250],
    [15_013, 9],
  ]);
  for (let generation = 0; generation <= 20_000; generation++) {
    graph.add(shown(generation, extremes.get(generation) ?? 110 + (generation % 7)));
  }
  const points = graph.points.value.map(({ generation, population }) => [Number(generation), population]);
  expect(points).toEqual(expect.arrayContaining([...extremes]));
  expect(points.length).toBeLessThan(2000);
});

test("an edit takes away the points that it makes untrue", () => {
  const graph = new PopulationGraph();
  for (const generation of [0, 5, 10, 15]) graph.add(shown(generation, 4));
  graph.add(shown(20, 9, 2, 10));
  expect(graph.points.value.map(({ generation }) => generation)).toEqual([0n, 5n, 20n]);
  graph.add(shown(30, 4));
  expect(graph.points.value.map(({ generation }) => generation)).toEqual([0n, 5n, 30n]);
});
