import { computed } from "@preact/signals";
import type { Scope } from "../../shell/scope";
import type { Player } from "../viewer/player";

const SMALL_POPULATION = 200_000;
const IDLE_MS = { small: 250, large: 1000 };
/** While a small pattern runs, its cells are stored this often, or less often if its document is large. */
const RUNNING_MS = 1000;
const CHARACTERS_PER_MS = 1000;

/**
 * Decides when the cells of the present generation are stored. A run can be computed again, so they only save time on
 * opening. Writing a large pattern holds up the engine, so that waits until the run has stopped.
 */
export class CellCache {
  /** The characters in the document as last stored. */
  size = 0;
  private isWanted = false;
  private stored: { timeline: number; generation: string } | undefined;

  /** `isKept` reads signals, and says whether the frame shows a document that is being stored. */
  constructor(scope: Scope, player: Player, isKept: () => boolean, save: () => void) {
    const phase = computed(() => isKept() && (player.isRunning.value || player.status.value?.generation));
    const isSmall = () => Number(player.status.peek()?.population) < SMALL_POPULATION;
    const check = () => {
      const { timeline = 0, generation = "" } = player.status.peek() ?? {};
      if (this.stored?.timeline !== timeline) this.stored = { timeline, generation };
      if (generation === this.stored.generation || (player.isRunning.peek() && !isSmall())) return;
      [this.stored, this.isWanted] = [{ timeline, generation }, true];
      save();
    };
    scope.effect(() => {
      if (!phase.value) return;
      // A document's first frame shows the generation that it was stored with.
      if (this.stored?.timeline !== player.status.peek()?.timeline) check();
      const idle = IDLE_MS[isSmall() ? "small" : "large"];
      const timer = setInterval(check, phase.value === true ? RUNNING_MS + this.size / CHARACTERS_PER_MS : idle);
      return () => clearInterval(timer);
    });
  }

  /** Whether the next snapshot should hold the present cells. It says so once. */
  take(): boolean {
    const { isWanted } = this;
    this.isWanted = false;
    return isWanted;
  }
}
