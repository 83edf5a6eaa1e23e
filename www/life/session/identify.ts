import { signal } from "@preact/signals";
import { proxy } from "comlink";
import type { Findings, Region } from "#wasm/npm";
import { Derived } from "../../shell/derived";
import { ReportedError } from "../../shell/notices";
import { messageOf } from "../../shell/text";
import { newJobWorker } from "./jobs";
import type { LifeSession } from "./session";

export type Outcome =
  | { stage: "running"; generations: number }
  | { stage: "failed"; message: string }
  | { stage: "done"; findings: Findings; generation: string; ofSelection: boolean };

/** What Identify finds. It holds for as long as the run goes on from the same edit. */
export class Identification {
  readonly outcome: Derived<Outcome>;
  private readonly ofSelection = signal(false);
  /** Once an object has been found, the selection is no longer what was identified. */
  private readonly identified = signal<string | undefined>(undefined);
  private readonly selection;
  private readonly jobs;

  constructor(private readonly life: LifeSession) {
    this.jobs = newJobWorker(life, (message) => this.outcome.set({ stage: "failed", message }));
    const lastEdit = life.watch((now) => now.lastEdit);
    this.selection = life.watchEditor((now) => `${now.selectionCorner} ${now.selection}`);
    const subject = () => this.ofSelection.value && (this.identified.value ?? this.selection.value);
    this.outcome = new Derived(() => `${lastEdit.value} ${subject()}`);
    life.own(life.timeline.subscribe(() => this.cancel()));
    life.effect(() => {
      if (this.outcome.value?.stage === "running" && !this.outcome.isCurrent) this.cancel();
    });
  }

  cancel(): void {
    this.jobs.stop();
    this.outcome.clear();
    this.identified.value = undefined;
  }

  /** Goes to the generation at which an object of the census is in its place, and selects it. */
  async find(place: Region, generation: string): Promise<void> {
    const { life } = this;
    const outcome = this.outcome.value;
    this.identified.value ??= this.selection.value;
    await life.seek({ goTo: generation });
    let status = await life.settled();
    while (status.progress !== undefined) status = await life.settled();
    if (status.generation === generation && this.outcome.current === outcome) await life.attemptEdit({ find: place });
  }

  /** Identifies the selection, or else the universe. */
  async start(): Promise<void> {
    const { life, jobs } = this;
    await life.settled();
    this.cancel();
    const ofSelection = life.hasSelection.peek() === true;
    this.ofSelection.value = ofSelection;
    const identify = async (publish: (soFar: Outcome) => void): Promise<Outcome> => {
      publish({ stage: "running", generations: 0 });
      const running = this.outcome.value;
      const { pattern, generation } = await life.ask((engine) => engine.capture(ofSelection ? "selection" : "whole"));
      if (this.outcome.value !== running) throw new ReportedError();
      let isDone = false;
      // Progress comes by another channel, and may arrive after the result.
      const progress = proxy((generations: number) => isDone || publish({ stage: "running", generations }));
      const findings = await jobs.call((worker) => worker.identify(pattern, progress)).finally(() => (isDone = true));
      // Its memory is only given back when it ends.
      jobs.stop();
      return { stage: "done", findings, generation, ofSelection };
    };
    await this.outcome.compute(identify).catch((error) => {
      if (!(error instanceof ReportedError)) this.outcome.set({ stage: "failed", message: messageOf(error) });
    });
  }
}
