import { signal } from "@preact/signals";
import { transfer } from "comlink";
import type { Action, Seek } from "#wasm/life-page";
import wasm from "../../target/wasm/life-page/zeroplayer_bg.wasm?url";
import { THEMES, trailColours } from "../life/viewer/themes";
import { ViewerSession } from "../life/viewer/viewer-session";
import type { RunnerFrame } from "../life/workers/runner";
import { prefersDark } from "../shell/environment";
import { WorkerHost } from "../shell/workers/host";
import type { Viewers } from "./worker";
import ViewersWorker from "./worker?worker&inline";

/** Each viewer's share of the one worker's memory. */
const MEMORY_MIB = 256;

const sessions = new Set<EmbeddedSession>();
const host = new WorkerHost<Viewers>(
  () => new ViewersWorker({ name: new URL(wasm, import.meta.url).href }),
  (reason) => {
    for (const session of sessions) session.fail(`The viewer stopped: ${reason}.`);
  },
);
let lastId = 0;

/** One element's pattern. */
export class EmbeddedSession extends ViewerSession {
  /** Off screen, it goes on playing only in name. */
  readonly isOnScreen = signal(true);
  /** Whether the pattern is shown. */
  readonly isOpen = signal(false);
  private readonly id = ++lastId;

  constructor() {
    super(() => ({ theme: prefersDark.value ? THEMES.night : THEMES.paper, gridLines: true }));
    sessions.add(this);
    this.own(() => {
      sessions.delete(this);
      if (sessions.size === 0) host.stop();
      else host.call((viewers) => viewers.free(this.id)).catch(() => undefined);
    });
    this.effect(() => {
      if (this.isOnScreen.value) this.schedule();
    });
  }

  /** `commands` are script commands that override the pattern's own. */
  async open(text: string, commands: string): Promise<void> {
    this.act({ limitMemory: MEMORY_MIB });
    this.effect(() => {
      const [viewport, trails] = [this.screen.viewport.value, trailColours(this.looks.value.theme).length];
      this.act({ trails }, ...(viewport ? [{ resize: viewport }] : []));
    });
    await host.call((viewers) => viewers.open(this.id, text, commands));
    await this.settled();
    this.isOpen.value = true;
  }

  fail(message: string): void {
    this.playing.value = false;
    this.notices.notify("error", message);
  }

  attempt(...actions: Action[]): Promise<void> {
    if (this.ended.aborted) return Promise.resolve();
    this.invalidate();
    return host.call((viewers) => viewers.apply(this.id, actions));
  }

  /** Resolves when the generation is shown, or the way there has been cut short. */
  async reach(seek: Seek): Promise<void> {
    await this.seek(seek);
    while ((await this.settled()).progress !== undefined);
  }

  protected override get isResting(): boolean {
    return !this.isOnScreen.peek();
  }

  protected fetchFrame(spare: ArrayBuffer | undefined): Promise<RunnerFrame> {
    return host.call((viewers) => viewers.frame(this.id, spare && transfer(spare, [spare])));
  }
}
