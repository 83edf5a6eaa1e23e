import { effect, signal, untracked } from "@preact/signals";
import type { PostMortem } from "#wasm/corewar-page";
import { Derived } from "../../shell/derived";
import { causeOf } from "../../shell/text";
import type { Roster } from "./roster";
import { inOwnWorker } from "./workers";

/** How long typing must rest before a worker is started for the new battle. */
const TYPING_REST_MS = 150;

/** The post-mortem and profile of the battle in the arena, worked out in a worker of its own while either is shown. */
export class Explainer {
  readonly result = new Derived<PostMortem>(() => this.roster.battle.value);
  readonly failure = signal<string | undefined>(undefined);
  /** Whether the editor's margin shows the profile. */
  readonly showsProfile = signal(false);

  constructor(private readonly roster: Roster) {}

  /** Keeps the result up to date until the returned function is called. */
  watch(): () => void {
    return effect(() => {
      if (!this.roster.battle.value || untracked(() => this.result.isCurrent)) return;
      this.failure.value = undefined;
      const job = new AbortController();
      const setup = this.roster.state.peek()?.setup;
      const explain = async () => {
        try {
          if (setup) await this.result.compute(() => inOwnWorker(job.signal, (api) => api.postMortem(setup)));
        } catch (error) {
          if (!job.signal.aborted) this.failure.value = causeOf(error);
        }
      };
      const timer = setTimeout(explain, TYPING_REST_MS);
      return () => {
        clearTimeout(timer);
        job.abort();
      };
    });
  }
}
