import { batch, computed, signal } from "@preact/signals";
import type { ArenaFrame, Jump } from "#wasm/corewar-page";
import { LARGEST_COUNT } from "../../shell/counts";
import { FrameLoop } from "../../shell/frame-loop";
import type { Scope } from "../../shell/scope";
import { Speeds } from "../../shell/speeds";
import { counted, formatCount } from "../../shell/text";
import type { Inspector } from "./inspector";
import type { Roster } from "./roster";
import type { Client } from "./workers";

const atRate = (rate: number) => ({
  rate,
  label: `${formatCount(rate)}/s`,
  words: `${counted(rate, "cycle")} a second`,
});

const SPEEDS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000].map(atRate),
  { rate: Infinity, label: "Flat out", words: "As fast as it will go" },
];

/** Work for one frame, which leaves time to hand it over before the next. */
const FRAME_WORK_MS = 9;
/** After a longer gap, as in a hidden tab, play goes on rather than catch up. */
const LONGEST_FRAME_MS = 100;

/** Moves the worker's battle through time, and fetches its frames. */
export class Playback {
  readonly worker: Client;
  readonly speeds = new Speeds(SPEEDS, "1,000/s");
  /** The battle as it was last seen. */
  readonly frame = signal<ArenaFrame | undefined>(undefined);
  readonly cycle = computed(() => this.frame.value?.status.cycle ?? 0);
  readonly shownBattle = computed(() => this.frame.value?.battle);
  /** Whether the frame is of the roster's battle, and not of one before it. */
  readonly isShown = computed(() => this.frame.value && this.shownBattle.value === this.roster.battle.value);
  /** The cycle that the document is at. While a battle is being wound there, the frame is behind. */
  readonly place = signal(0);
  /** At the chosen speed, or flat out to the end. */
  readonly playing = signal<"paced" | "rushing" | undefined>(undefined);
  /** A battle whose end is not looked for, since that has killed the worker. */
  unsurveyed: number | undefined;

  private readonly loop: FrameLoop;
  private jumps: Jump[] = [];
  /** How often play has been started. */
  private plays = 0;
  /** The part of a cycle that is due but not yet played. */
  private owed = 0;
  private lastTick = 0;
  private needsFrame = false;

  constructor(
    readonly scope: Scope,
    private readonly roster: Roster,
    private readonly inspector: Inspector,
  ) {
    this.worker = roster.worker;
    this.loop = new FrameLoop(scope, (time) => this.tick(time));
    scope.effect(() => {
      void [inspector.cell.value, inspector.process.value];
      if (roster.state.value) this.refresh();
    });
  }

  pause(): void {
    this.playing.value = undefined;
  }

  /** Pauses, and forgets the jumps that the worker has not been sent. */
  halt(): void {
    this.jumps = [];
    this.pause();
  }

  play(mode: "paced" | "rushing"): void {
    if (mode === "paced") this.jumps.push("rewindIfOver");
    // The first cycle comes at once, even at the slowest speed.
    [this.owed, this.lastTick] = [1, performance.now()];
    this.plays += 1;
    this.playing.value = mode;
    this.refresh();
  }

  /** Pauses, and makes a jump after those already asked for. */
  jump(jump: Jump): void {
    this.pause();
    this.jumps.push(jump);
    this.refresh();
  }

  /** Shows a cell and a process at a cycle. */
  goTo({ cycle, address, process }: { cycle: number; address?: number; process?: number }): void {
    this.inspector.cell.value = address;
    this.inspector.process.value = process;
    if (address !== undefined) this.inspector.moveCamera((camera) => camera.reveal(address));
    this.jump({ seek: cycle });
  }

  private refresh(): void {
    this.needsFrame = true;
    this.loop.request();
  }

  /** The cycles to play in the frame at this time, if the battle is playing. */
  private cyclesDue(time: number): number | undefined {
    const elapsedMs = Math.min(Math.max(0, time - this.lastTick), LONGEST_FRAME_MS);
    this.lastTick = time;
    if (!this.playing.peek()) return undefined;
    const { rate } = this.speeds.chosen;
    if (this.playing.peek() === "rushing" || rate === Infinity) return LARGEST_COUNT;
    this.owed += (rate * elapsedMs) / 1000;
    const cycles = Math.floor(this.owed);
    this.owed -= cycles;
    return cycles;
  }

  private async tick(time: number): Promise<boolean> {
    // A transaction may be loading another battle, and the jumps that are waiting are meant for that one.
    if (this.worker.isLocked) return true;
    if (!this.roster.state.peek()) return false;
    const [play, plays, last] = [this.cyclesDue(time), this.plays, this.frame.peek()];
    const survey = this.roster.battle.peek() !== this.unsurveyed;
    const isSettled = last?.arrived && (last.lastCycle !== undefined || !survey);
    if (isSettled && !play && !this.needsFrame) return play !== undefined;
    this.needsFrame = false;
    const { cell, process } = this.inspector;
    const request = { jumps: this.jumps.splice(0), play, cell: cell.peek(), process: process.peek(), survey };
    const frame = await this.worker.query((api) => api.frame(request, FRAME_WORK_MS));
    batch(() => {
      this.frame.value = frame;
      this.place.value = frame.place;
      // Play that was started again after this frame was asked for goes on.
      if (!frame.hasStopped || plays !== this.plays || !this.playing.peek()) return;
      this.pause();
      if (frame.stop && "process" in frame.stop) process.value = frame.stop.process;
      if (frame.stop?.kind === "write") cell.value = frame.stop.address;
    });
    return true;
  }
}
