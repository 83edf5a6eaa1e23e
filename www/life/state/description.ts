import { computed, signal } from "@preact/signals";
import type { About } from "#wasm/life-page";
import type { Player } from "../viewer/player";
import type { EngineClient, EngineConnection } from "./engine";

/** The pattern's name, author and comments, as they are being typed. */
export class Description {
  /** The worker's copy is trimmed, and lags behind the typing. */
  readonly typed = signal<About | undefined>(undefined);
  readonly about = computed(() => this.typed.value ?? this.player.about.value);
  /** Whether the comments have a script that has been typed and not yet carried out. */
  hasTypedScript = false;
  private answered: About | undefined;

  constructor(
    private readonly engine: EngineClient,
    private readonly player: Player,
  ) {}

  /** Whether there is typing that the worker has yet to answer. */
  get isAhead(): boolean {
    return (this.typed.peek() ?? this.answered) !== this.answered;
  }

  change(changes: Partial<About>, worker: EngineConnection = this.engine): Promise<void> {
    this.typed.value = { name: "", author: "", comments: "", ...this.about.peek(), ...changes };
    return this.send(worker);
  }

  /** The text is read when the call's turn comes. If another document has been opened by then, nothing is sent. */
  send(worker: EngineConnection): Promise<void> {
    return worker.command(async (api) => {
      const about = this.typed.peek();
      if (about && this.isAhead) await api.edit({ describe: about });
      this.answered = about;
    });
  }

  /** Carries out the script in the comments. */
  async applyScript(): Promise<void> {
    this.hasTypedScript = false;
    const typed = this.typed.peek();
    await Promise.all([this.engine.command((api) => api.edit("applyScript")), this.player.settled()]);
    // That may have taken commands out of the comments.
    if (this.typed.peek() === typed) this.typed.value = undefined;
  }

  /** Carries out a script that was stored half typed, once the document is back at its generation. */
  async finishTypedScript(): Promise<void> {
    this.hasTypedScript = true;
    await this.player.arrived();
    if (this.hasTypedScript) await this.applyScript();
  }

  /** Drops the typing, so that the worker's description is shown again. */
  forget(): void {
    [this.typed.value, this.hasTypedScript] = [undefined, false];
  }
}
