import init, {
  type BattleAction,
  BattleEditor,
  Contest,
  type ContestRecord,
  dialectReferences,
  type Lineup,
  LogCheck,
  type MatchResult,
  playMatch,
  type Setup,
} from "#wasm/corewar-page";
import { type Revision, serve } from "../shell/workers/serve";

type Progress = (share: number) => void;

interface GifOptions {
  first: number;
  last: number;
  frames: number;
  delayMs: number;
}

/** One worker holds the battle on screen. Others, of the same code, each take one long job and are then stopped. */
export class WorkerApi extends BattleEditor {
  private contest: Contest | undefined;

  references = dialectReferences;
  playMatch = playMatch;

  revision(): Revision {
    const [document = 0, edits = 0] = this.revisionCounts();
    return { document, edits };
  }

  act(action: BattleAction) {
    return { outcome: this.apply(action), state: this.state() };
  }

  logTail(mask: number, aff: boolean, count: number, milliseconds: number) {
    return { ...this.log(mask, aff, count, milliseconds), printed: this.printed(count, milliseconds) };
  }

  /** For each cell, the player who is loaded there, in a battle other than this worker's own. */
  ownersIn(setup: Setup): Uint8Array {
    const other = loaded(new BattleEditor(), setup);
    const { owners } = other.state();
    other.free();
    return owners;
  }

  /** Returns the champions that were left out, each with the reason. */
  beginContest(lineup: Lineup, seed: number): string[] {
    this.contest = new Contest(lineup, seed);
    return this.contest.leftOut();
  }

  stepContest(result: MatchResult | undefined) {
    return this.contest?.step(result);
  }

  endSearch(): void {
    this.contest?.endSearch();
  }

  contestRecord(last: ContestRecord | undefined) {
    return this.contest?.record(last);
  }

  postMortem(setup: Setup) {
    return loaded(this, setup).explain();
  }

  film(setup: Setup, { first, last, frames, delayMs }: GifOptions, progress: Progress) {
    const battle = loaded(this, setup).battle();
    return battle.toGif(first, last, frames, delayMs, (done, total) => progress(done / total));
  }

  /** Reads the log in pieces, so that it may be of any size. */
  async checkLog(setup: Setup, log: Blob, dumpCycle: number | undefined, progress: Progress) {
    const check = new LogCheck(loaded(this, setup).battle(), dumpCycle);
    const reader = log.stream().getReader();
    let read = 0;
    for (let piece = await reader.read(); piece.value && check.push(piece.value); piece = await reader.read()) {
      read += piece.value.length;
      progress(read / log.size);
    }
    await reader.cancel();
    return check.finish();
  }
}

function loaded(editor: BattleEditor, setup: Setup): BattleEditor {
  editor.apply({ kind: "load", setup, cycle: 0, ids: [] });
  return editor;
}

serve(init, () => new WorkerApi());
