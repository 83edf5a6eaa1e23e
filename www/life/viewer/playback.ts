import type { Script, Seek, Waypoint } from "#wasm/life-page";

/** Plays a script's `STOP`, `LOOP`, `PAUSE`, `GPS` and `STEP`. Each generation here is a time on the script's clock. */
export class ScriptPlayback {
  /** The waypoint that is being approached, or waited at. */
  private index = 0;
  private waitsUntil: number | undefined;
  /** Where playing last started. It does not stop there again at once. */
  private startedAt: number | undefined;
  private generation = 0;

  constructor(readonly script: Script) {}

  restart(generation: string | undefined): void {
    [this.startedAt, this.waitsUntil] = [Number(generation), undefined];
  }

  /** The value that holds on the way to the present waypoint. */
  setting(name: "gps" | "step"): number | undefined {
    return this.script.waypoints.slice(0, this.index + 1).findLast((waypoint) => waypoint[name])?.[name];
  }

  message(generation: string): string | undefined {
    this.moveTo(Number(generation));
    const { waypoints } = this.script;
    return this.index < waypoints.length || waypoints.length === 1
      ? (this.waypoint ?? waypoints[0])?.message
      : undefined;
  }

  /** What playing does in place of a step, if anything. `time` is in milliseconds. */
  interruption(generation: string, time: number): "stop" | "wait" | Seek | undefined {
    const now = Number(generation);
    this.moveTo(now);
    while (this.waypoint?.generation === now) {
      this.waitsUntil ??= time + 1000 * this.waypoint.pause;
      if (time < this.waitsUntil) return "wait";
      [this.index, this.waitsUntil] = [this.index + 1, undefined];
    }
    const { stop, loopAt } = this.script;
    if (now === stop && now !== this.startedAt) return "stop";
    if (now !== this.startedAt) this.startedAt = undefined;
    return now === loopAt ? "loop" : undefined;
  }

  /** A step, cut short at the next generation where something happens. */
  limited(generation: string, generations: bigint): bigint {
    const { stop, loopAt } = this.script;
    const ahead = [stop, loopAt, this.waypoint?.generation].flatMap((at) =>
      at === undefined ? [] : BigInt(at) - BigInt(generation),
    );
    return ahead.reduce((least, distance) => (distance > 0n && distance < least ? distance : least), generations);
  }

  private get waypoint(): Waypoint | undefined {
    return this.script.waypoints[this.index];
  }

  private moveTo(generation: number): void {
    if (generation === this.generation) return;
    const index = this.script.waypoints.findIndex((waypoint) => waypoint.generation >= generation);
    [this.generation, this.index, this.waitsUntil] = [
      generation,
      index < 0 ? this.script.waypoints.length : index,
      undefined,
    ];
  }
}
