import { effect } from "@preact/signals";
import { Notices } from "./notices";

/** What a running game owns: its workers, listeners, effects and notices. `dispose` ends them all. */
export class Session {
  readonly notices = new Notices();
  private readonly lifetime = new AbortController();
  /** For `addEventListener`, and for work that should stop early. */
  readonly ended = this.lifetime.signal;

  /** Calls `stop` when the session is disposed. */
  own(stop: () => void): void {
    if (this.ended.aborted) stop();
    else this.ended.addEventListener("abort", () => stop());
  }

  /** An effect that ends with the session. */
  effect(run: Parameters<typeof effect>[0]): void {
    this.own(effect(run));
  }

  dispose(): void {
    this.lifetime.abort();
  }
}
