import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { About, Action, Script, Seek, StateStyle, ViewerStatus } from "#wasm/life-page";
import { prefersReducedMotion } from "../../shell/environment";
import type { Gestures } from "../../shell/gestures";
import { Session } from "../../shell/session";
import { messageOf } from "../../shell/text";
import type { RunnerFrame } from "../workers/runner";
import { drawAnnotations } from "./annotations";
import { Pace } from "./pace";
import type { Looks } from "./painter";
import { ScriptPlayback } from "./playback";
import { Screen } from "./screen";
import { scriptedLooks } from "./script-looks";

/** A pattern that runs in a worker and is shown on a canvas. A subclass says how the worker is reached. */
export abstract class ViewerSession extends Session {
  /** The last frame's figures. Missing until the first frame. */
  readonly status = signal<ViewerStatus | undefined>(undefined);
  readonly states = signal<StateStyle[]>([]);
  readonly about = signal<About | undefined>(undefined);
  /** The comments without LifeViewer's scripts. */
  readonly description = signal("");
  readonly script = signal<Script | undefined>(undefined);
  /** Whether the script's theme and grid lines win over the user's. */
  readonly usesScriptLooks = signal(true);
  readonly looks: ReadonlySignal<Looks>;
  readonly playing = signal(false);
  readonly pace = new Pace();
  readonly screen: Screen;

  /** Something has changed that the last frame does not show. */
  private isStale = false;
  /** At most one frame is on its way, so that a slow one never has others queued behind it. */
  private isFramePending = false;
  private readonly waiting: ((status: ViewerStatus) => void)[] = [];
  private playback: ScriptPlayback | undefined;
  /** The speed that the script last asked for. The user may have chosen another since. */
  private scriptedSpeed = "";
  private spare: ArrayBuffer | undefined;

  /** `looks` may read signals. */
  constructor(looks: () => Looks) {
    super();
    this.looks = computed(() => scriptedLooks(looks(), this.usesScriptLooks.value ? this.script.value : undefined));
    this.screen = new Screen(() => this.looks.value);
    this.screen.annotations = (context, painted) => {
      const { playback } = this;
      if (playback) drawAnnotations(context, painted, playback.script, playback.message(painted.frame.status.clock));
    };
    this.effect(() => this.screen.paint());
  }

  /** Applies actions, for a caller that shows a refusal itself. It must `invalidate` as it sends them. */
  abstract attempt(...actions: Action[]): Promise<void>;

  /** `spare` is the buffer of an earlier frame's samples. */
  protected abstract fetchFrame(spare: ArrayBuffer | undefined): Promise<RunnerFrame>;

  /** Runs a frame of playing. */
  protected advance(seek: Seek): void {
    this.act({ seek });
  }

  /** One figure of the status, which wakes its readers only when it changes. */
  watch<Value>(pick: (status: ViewerStatus) => Value): ReadonlySignal<Value | undefined> {
    return computed(() => this.status.value && pick(this.status.value));
  }

  /** Applies actions. A refusal becomes a notice. */
  act(...actions: Action[]): void {
    this.attempt(...actions).catch(this.notices.report);
  }

  play(): void {
    this.pace.restart();
    this.playback?.restart(this.status.peek()?.clock);
    this.playing.value = true;
    this.schedule();
  }

  /** Plays the pattern that has just been opened, if its script says so. */
  async autostart(): Promise<void> {
    await this.settled();
    if (this.script.peek()?.autostart && !prefersReducedMotion.peek()) this.play();
  }

  /** Stops playing, or going to a generation. */
  pause(): void {
    this.playing.value = false;
    this.act("pause");
  }

  /** Moves along the timeline, and so takes over from playing. */
  seek(seek: Seek): Promise<void> {
    this.playing.value = false;
    return this.attempt({ seek });
  }

  /** About the middle of the canvas. */
  zoom(factor: number): void {
    const { x = 0, y = 0 } = this.screen.viewport.value?.size ?? {};
    this.act({ zoom: { factor, about: { x: x / 2, y: y / 2 } } });
  }

  cameraGestures(): Gestures {
    return {
      pan: (x, y) => this.act({ pan: this.screen.inDevicePixels({ x, y }) }),
      zoom: (factor, about) => this.act({ zoom: { factor, about: this.screen.inDevicePixels(about) } }),
    };
  }

  /** The status once all that has been sent so far is shown. */
  settled(): Promise<ViewerStatus> {
    this.invalidate();
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  /** Asks for another frame. */
  protected invalidate(): void {
    this.isStale = true;
    this.schedule();
  }

  protected accept(frame: RunnerFrame): void {
    this.states.value = frame.states ?? this.states.peek();
    this.about.value = frame.about ?? this.about.peek();
    this.description.value = frame.description ?? this.description.peek();
    this.script.value = frame.script ?? this.script.peek();
    if (frame.status.timeline !== this.status.peek()?.timeline)
      [this.usesScriptLooks.value, this.scriptedSpeed] = [true, ""];
    this.status.value = frame.status;
    this.followScriptedSpeed();
  }

  private get isAdvancing(): boolean {
    return this.status.peek()?.progress !== undefined;
  }

  private followScriptedSpeed(): void {
    const [gps, step] = [this.playback?.setting("gps"), this.playback?.setting("step")];
    if ((gps || step) && `${gps} ${step}` !== this.scriptedSpeed) this.pace.follow(gps, step);
    this.scriptedSpeed = `${gps} ${step}`;
  }

  private playOn(time: number): void {
    const [{ playback }, clock] = [this, this.status.peek()?.clock ?? "0"];
    const interruption = playback?.interruption(clock, time);
    this.followScriptedSpeed();
    if (interruption === "stop") this.pause();
    // The message changes from one pause to the next.
    if (interruption === "wait") this.screen.paint();
    if (interruption === "stop" || interruption === "wait") return;
    const generations = this.pace.due(time);
    if (generations) this.advance(interruption ?? { play: `${playback?.limited(clock, generations) ?? generations}` });
  }

  /** While this is so, playing takes no steps. Call `schedule` when it ends. */
  protected get isResting(): boolean {
    return false;
  }

  protected schedule(): void {
    if (this.isFramePending || this.ended.aborted) return;
    this.isFramePending = true;
    requestAnimationFrame(async (time) => {
      let goesOn = false;
      try {
        await this.tick(time);
        goesOn = this.playing.peek() && !this.isResting;
      } catch (error) {
        this.notices.report(error);
      }
      this.isFramePending = false;
      if (goesOn || this.isStale) this.schedule();
    });
  }

  private async tick(time: number): Promise<void> {
    if (this.ended.aborted) return;
    if (this.playing.peek() && !this.isAdvancing && !this.isResting) this.playOn(time);
    if (!this.isStale) return;
    this.isStale = false;
    // If the worker dies on the way, these wait on for the next one's frame.
    const [waiters, spare] = [this.waiting.length, this.spare];
    this.spare = undefined;
    const frame = await this.fetchFrame(spare);
    this.isStale ||= frame.isBusy;
    if (frame.script) this.playback = new ScriptPlayback(frame.script);
    this.spare = this.screen.present(frame);
    batch(() => this.accept(frame));
    for (const resolve of this.waiting.splice(0, waiters)) resolve(frame.status);
    if (frame.failure) {
      this.playing.value = false;
      const details = [`The run stopped at generation ${frame.status.generation}, which is intact.`];
      this.notices.notify("error", messageOf(frame.failure), { details, topic: "run" });
    }
  }
}
