import { signal } from "@preact/signals";
import type { ViewerStatus } from "#wasm/life-page";

/** More intervals than the chart has pixels. */
const INTERVALS = 400;
const MAX_POINTS = 4 * INTERVALS;

export interface PopulationPoint {
  /** A float could not tell neighbouring generations apart beyond 2^53. */
  generation: bigint;
  population: number;
  /** The edit that it follows from. */
  edit: number;
}

/** Keeps both ends, and the least and the greatest of each interval, so that no peak is ever lost. */
function thinned(points: PopulationPoint[]): PopulationPoint[] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return points;
  const span = last.generation - first.generation;
  const extremes = new Map<bigint, [PopulationPoint, PopulationPoint]>();
  for (const point of points) {
    const interval = ((point.generation - first.generation) * BigInt(INTERVALS)) / span;
    const [least, greatest] = extremes.get(interval) ?? [point, point];
    extremes.set(interval, [
      point.population < least.population ? point : least,
      point.population > greatest.population ? point : greatest,
    ]);
  }
  const kept = new Set([first, last, ...[...extremes.values()].flat()]);
  return points.filter((point) => kept.has(point));
}

/** The population at the generations that have been shown on the way to the present one. */
export class PopulationGraph {
  readonly points = signal<PopulationPoint[]>([]);
  private timeline: number | undefined;

  add(status: ViewerStatus): void {
    const point = {
      generation: BigInt(status.generation),
      population: Number(status.population),
      edit: status.lastEdit,
    };
    const points = status.timeline === this.timeline ? this.points.peek() : [];
    this.timeline = status.timeline;
    const last = points.at(-1);
    if (last?.generation === point.generation && last.edit === point.edit && last.population === point.population)
      return;
    const editedAt = BigInt(status.lastEditAt);
    const isPast = ({ generation, edit }: PopulationPoint) =>
      generation < point.generation && (edit === point.edit || (edit < point.edit && generation < editedAt));
    const past = points.filter(isPast);
    if (Number.isFinite(Number(point.generation) + point.population)) past.push(point);
    this.points.value = past.length > MAX_POINTS ? thinned(past) : past;
  }
}
