import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { type Remote, transfer } from "comlink";
import type { Action, WorkbenchStatus } from "zeroplayer";
import { notify, reportError } from "../../shell/notices";
import { messageOf } from "../../shell/text";
import { WorkerHost } from "../../shell/workers/host";
import type { Engine, EngineFrame } from "../workers/engine";
import { Pace } from "./pace";

/** The last frame's figures. Missing until the first frame. */
export const status = signal<WorkbenchStatus | undefined>(undefined);
export const playing = signal(false);

/** One figure of the status, which wakes its readers only when it changes. */
export function watch<Value>(pick: (status: WorkbenchStatus) => Value): ReadonlySignal<Value | undefined> {
  return computed(() => status.value && pick(status.value));
}

export const hasSelection = watch((now) => now.selection !== undefined);

interface Screen {
  /** Returns a buffer that it has no more use for, if any. */
  present(frame: EngineFrame): ArrayBuffer | undefined;
  /** The worker has died, and all that it held is gone. */
  recover(reason: string): void;
}

let screen: Screen | undefined;
const host = new WorkerHost<Engine>(
  () => new Worker(new URL("../workers/engine.ts", import.meta.url), { type: "module" }),
  (reason) => {
    playing.value = false;
    wanted = false;
    screen?.recover(reason);
  },
);
const pace = new Pace();
/** Something has changed that the last frame does not show. */
let wanted = false;
/** At most one frame is on its way, so that a slow one never has others queued behind it. */
let pending = false;
const waiting: ((status: WorkbenchStatus) => void)[] = [];
let spare: ArrayBuffer | undefined;

const isBusy = (): boolean => status.peek()?.progress !== undefined;

function schedule(): void {
  if (pending) return;
  pending = true;
  requestAnimationFrame(async (time) => {
    try {
      await tick(time);
      pending = false;
      if (wanted || playing.peek() || isBusy()) schedule();
    } catch (error) {
      pending = false;
      reportError(error);
      if (wanted) schedule();
    }
  });
}

async function tick(time: number): Promise<void> {
  const generations = playing.peek() && !isBusy() ? pace.due(time) : undefined;
  if (generations) act({ play: `${generations}` });
  if (!wanted && !isBusy()) return;
  wanted = false;
  // If the worker dies on the way, these wait on for the next one's frame.
  const waiters = waiting.length;
  const returned = spare && transfer(spare, [spare]);
  spare = undefined;
  const frame = await host.call((engine) => engine.frame(returned));
  spare = screen?.present(frame);
  status.value = frame.status;
  for (const resolve of waiting.splice(0, waiters)) resolve(frame.status);
  if (frame.failure) {
    playing.value = false;
    const details = [`The run stopped at generation ${frame.status.generation}, which is intact.`];
    notify("error", messageOf(frame.failure), { details, topic: "run" });
  }
}

function requestFrame(): void {
  wanted = true;
  schedule();
}

export function connect(to: Screen): void {
  screen = to;
}

/** Reads from the worker. */
export function ask<Result>(request: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> {
  return host.call(request);
}

/** Changes something in the worker, and shows it. */
export function change<Result>(request: (engine: Remote<Engine>) => Promise<Result>): Promise<Result> {
  requestFrame();
  return host.call(request);
}

/** Applies actions, for a caller that shows a refusal itself. */
export function attempt(...actions: Action[]): Promise<void> {
  return change((engine) => engine.apply(actions));
}

/** Applies actions. A refusal becomes a notice. */
export function act(...actions: Action[]): void {
  attempt(...actions).catch(reportError);
}

/** The status once all that has been sent so far is shown. */
export function settled(): Promise<WorkbenchStatus> {
  requestFrame();
  return new Promise((resolve) => waiting.push(resolve));
}

export function play(): void {
  pace.restart();
  playing.value = true;
  schedule();
}

/** Stops playing, or going to a generation, and then applies actions. */
export function pause(...actions: Action[]): void {
  playing.value = false;
  act("pause", ...actions);
}

/** Applies an action that moves through time, and so takes over from playing. */
export function travel(action: Action): Promise<void> {
  playing.value = false;
  return attempt(action);
}
