import { effect } from "@preact/signals";
import { Notices } from "./notices";

/** The lifetime of a game or an embedded viewer, and its notices. `dispose` ends its workers, listeners and effects. */
export class Scope {
  readonly notices = new Notices();
  private readonly lifetime = new AbortController();
  /** For `addEventListener`, and for work that should stop early. */
  readonly ended = this.lifetime.signal;

  /** Calls `stop` when the scope is disposed. */
  own(stop: () => void): void {
    if (this.ended.aborted) stop();
    else this.ended.addEventListener("abort", () => stop());
  }

  /** An effect that ends with the scope. */
  effect(run: Parameters<typeof effect>[0]): void {
    this.own(effect(run));
  }

  dispose(): void {
    this.lifetime.abort();
  }
}
