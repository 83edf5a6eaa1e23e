import { computed, signal } from "@preact/signals";
import { proxy } from "comlink";
import type { LogVerdict } from "#wasm/corewar-page";
import { Derived } from "../../shell/derived";
import type { Scope } from "../../shell/scope";
import type { Playback } from "./playback";
import type { Roster } from "./roster";
import { inOwnWorker } from "./workers";

/** "Check my VM": compares another VM's output with the battle on screen. */
export class LogCheck {
  /** The cycle of a dump, if the user knows it. */
  readonly dumpCycle = signal<number | undefined>(undefined);
  private readonly inputs = computed(() => [this.roster.battle.value, this.roster.fault.value, this.dumpCycle.value]);
  /** With no verdict while the log is being read. */
  readonly result = new Derived<{ file: File; progress?: number; verdict?: LogVerdict }>(() => this.inputs.value);
  private job = new AbortController();

  constructor(
    scope: Scope,
    private readonly roster: Roster,
    private readonly playback: Playback,
  ) {
    scope.own(() => this.cancel());
  }

  cancel(): void {
    this.job.abort();
    this.result.clear();
  }

  /** Goes to where the log first differs. */
  async check(file: File): Promise<void> {
    this.cancel();
    this.job = new AbortController();
    const [{ signal }, setup] = [this.job, await this.roster.soundSetup()];
    const checked = await this.result.compute(async (publish) => {
      let isRunning = true;
      const onProgress = proxy((progress: number) => void (isRunning && publish({ file, progress })));
      onProgress(0);
      try {
        const cycle = this.dumpCycle.value;
        return { file, verdict: await inOwnWorker(signal, (api) => api.checkLog(setup, file, cycle, onProgress)) };
      } finally {
        isRunning = false;
        publish({ file });
      }
    });
    const { cycle, address, process } = checked?.verdict ?? {};
    if (cycle !== undefined && this.result.isCurrent) this.playback.goTo({ cycle, address, process });
  }
}
