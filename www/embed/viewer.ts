import { signal } from "@preact/signals";
import { transfer } from "comlink";
import wasm from "../../target/wasm/life-page/zeroplayer_bg.wasm?url";
import { Player } from "../life/viewer/player";
import { THEMES } from "../life/viewer/themes";
import { prefersDark } from "../shell/environment";
import { Scope } from "../shell/scope";
import { type Request, WorkerClient } from "../shell/workers/client";
import type { Viewers } from "./worker";
import ViewersWorker from "./worker?worker&inline";

/** Each viewer's share of the one worker's memory. */
const MEMORY_MIB = 256;

const viewers = new Set<EmbeddedViewer>();
const worker = new WorkerClient<Viewers>(
  () => new ViewersWorker({ name: new URL(wasm, import.meta.url).href }),
  new AbortController().signal,
  (reason) => {
    for (const { player, scope } of viewers) {
      player.playing.value = false;
      scope.notices.notify("error", `The viewer stopped: ${reason}.`);
    }
  },
);
let lastId = 0;

/** One element's pattern. */
export class EmbeddedViewer {
  readonly scope = new Scope();
  /** Whether the pattern is shown. */
  readonly isOpen = signal(false);
  private readonly id = ++lastId;
  readonly player = new Player(
    this.scope,
    {
      apply: (actions) => this.call((api) => api.apply(this.id, actions)),
      frame: (spare) => this.call((api) => api.frame(this.id, spare && transfer(spare, [spare]))),
    },
    () => ({ theme: prefersDark.value ? THEMES.night : THEMES.paper, gridLines: true }),
  );

  constructor() {
    viewers.add(this);
    this.scope.own(() => {
      viewers.delete(this);
      if (viewers.size === 0) worker.stop();
      else worker.query((api) => api.free(this.id)).catch(() => undefined);
    });
  }

  /** `commands` are script commands that override the pattern's own. */
  async open(text: string, commands: string): Promise<void> {
    this.scope.effect(() => this.player.act(...this.player.setUp(MEMORY_MIB)));
    await this.call((api) => api.open(this.id, text, commands));
    await this.player.settled();
    this.isOpen.value = true;
  }

  /** Resolves when the generation is shown, or the way there has been cut short. */
  async goTo(generation: string): Promise<void> {
    await this.player.seek({ goTo: generation });
    await this.player.arrived();
  }

  /** A call from a viewer that has gone would make its pattern again, so it is never sent. */
  private call<Result>(request: Request<Viewers, Result>): Promise<Result> {
    return this.scope.ended.aborted ? new Promise(() => {}) : worker.query(request);
  }
}
