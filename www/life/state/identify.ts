import { proxy } from "comlink";
import type { Findings, Region } from "#wasm/npm";
import { Derived } from "../../shell/derived";
import { ReportedError } from "../../shell/notices";
import type { Scope } from "../../shell/scope";
import { messageOf } from "../../shell/text";
import type { Player } from "../viewer/player";
import type { Editor } from "./editor";
import type { EngineClient } from "./engine";
import { newJobWorker } from "./jobs";

export type Outcome =
  | { stage: "running"; generations: number }
  | { stage: "failed"; message: string }
  | { stage: "done"; findings: Findings; generation: string; selection: string | undefined };

/** What Identify finds. It holds for as long as the run goes on from the same edit. */
export class Identification {
  readonly outcome: Derived<Outcome>;
  /** Tells one selection from another. */
  readonly selection;
  private readonly jobs;

  constructor(
    scope: Scope,
    private readonly engine: EngineClient,
    private readonly player: Player,
    private readonly editor: Editor,
  ) {
    this.jobs = newJobWorker(scope.ended);
    this.selection = editor.watch((now) => now.selection && `${now.selectionCorner} ${now.selection}`);
    const lastEdit = player.watch((now) => now.lastEdit);
    this.outcome = new Derived(() => lastEdit.value);
    scope.own(player.timeline.subscribe(() => this.cancel()));
    scope.effect(() => {
      if (this.outcome.value?.stage === "running" && !this.outcome.isCurrent) this.cancel();
    });
  }

  cancel(): void {
    this.jobs.stop();
    this.outcome.clear();
  }

  /** Goes to the generation at which an object of the census is in its place, and selects it. */
  async find(place: Region, generation: string): Promise<void> {
    const outcome = this.outcome.value;
    await this.player.seek({ goTo: generation });
    const status = await this.player.arrived();
    if (status.generation === generation && this.outcome.current === outcome)
      await this.editor.attempt({ find: place });
  }

  /** Identifies the selection, or else the universe. */
  async start(): Promise<void> {
    await this.player.settled();
    this.cancel();
    const selection = this.selection.peek();
    const identify = async (publish: (soFar: Outcome) => void): Promise<Outcome> => {
      publish({ stage: "running", generations: 0 });
      const running = this.outcome.value;
      const { pattern, generation } = await this.engine.query((api) => api.capture(selection ? "selection" : "whole"));
      if (this.outcome.value !== running) throw new ReportedError();
      let isDone = false;
      // Progress comes by another channel, and may arrive after the result.
      const progress = proxy((generations: number) => isDone || publish({ stage: "running", generations }));
      const findings = await this.jobs.query((api) => api.identify(pattern, progress)).finally(() => (isDone = true));
      // A worker's memory is only given back when it ends.
      this.jobs.stop();
      return { stage: "done", findings, generation, selection };
    };
    await this.outcome.compute(identify).catch((error) => {
      if (!(error instanceof ReportedError)) this.outcome.set({ stage: "failed", message: messageOf(error) });
    });
  }
}
