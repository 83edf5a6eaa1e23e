import init, {
  analyseSource,
  Battle,
  type BattleOptions,
  type Bout,
  type Breakpoints,
  type CellReport,
  corewarRules,
  Debugger,
  type DebuggerState,
  LogCheck,
  type ProcessReport,
  readChampion,
  Tournament,
  toCor,
} from "zeroplayer";
import { LARGEST_COUNT } from "../shell/counts";
import { isFatal, serve } from "../shell/workers/serve";

/** Work for one frame, which leaves time to hand it over before the next. */
const FRAME_WORK_MS = 9;
/** How long the search for a log's earlier lines may keep the battle waiting. */
const RECALL_MS = 40;

/** The champions' files and the rules that they fight under. */
export interface Matchup {
  files: Uint8Array[];
  options: BattleOptions;
}

export type Move =
  | { kind: "seek"; cycle: number }
  | { kind: "step" | "play"; cycles: number }
  | { kind: "nextInstruction" | "previousInstruction"; process: number };

interface FrameRequest {
  move?: Move;
  /** What to describe besides the arena. */
  cell?: number;
  process?: number;
  /** Whether spare time goes into finding the battle's end. */
  survey: boolean;
}

export interface Frame extends DebuggerState {
  /** Whether the last move is made. */
  arrived: boolean;
  memory: Uint8Array;
  owners: Uint8Array;
  occupied: Uint8Array;
  writeCycles: Uint32Array;
  liveCycles: Uint32Array;
  cell?: CellReport;
  process?: ProcessReport;
}

interface Take {
  first: number;
  last: number;
  frames: number;
  delayMs: number;
}

async function withBattle<T>({ files, options }: Matchup, use: (battle: Battle) => T | Promise<T>): Promise<T> {
  const battle = new Battle(files, options);
  try {
    return await use(battle);
  } finally {
    battle.free();
  }
}

function start(replay: Debugger, move: Move): void {
  const within = (cycle: number) => Math.min(Math.max(cycle, 0), LARGEST_COUNT);
  if (move.kind === "seek") replay.seek(within(move.cycle));
  else if ("process" in move) replay[move.kind](move.process);
  else if (move.kind === "step") replay.seek(within(replay.cycle() + move.cycles));
  else replay.play(within(replay.cycle() + move.cycles));
}

/** One worker holds the battle on screen. Others, of the same code, take the long jobs. */
export class Engine {
  private replay: Debugger | undefined;

  rules = corewarRules;
  analyse = analyseSource;
  read = readChampion;
  toCor = toCor;

  refusalOf(file: Uint8Array): string | undefined {
    try {
      toCor(file);
      return undefined;
    } catch (error) {
      if (isFatal(error) || !(error instanceof Error)) throw error;
      return error.message;
    }
  }

  load({ files, options }: Matchup): void {
    const loaded = new Debugger(files, options);
    this.replay?.free();
    this.replay = loaded;
  }

  setBreakpoints(breakpoints: Breakpoints): void {
    this.replay?.setBreakpoints(breakpoints);
  }

  frame({ move, cell, process, survey }: FrameRequest): Frame | undefined {
    const { replay } = this;
    if (!replay) return undefined;
    const deadline = performance.now() + FRAME_WORK_MS;
    if (move) start(replay, move);
    const arrived = replay.resume(FRAME_WORK_MS);
    if (arrived && survey) replay.survey(deadline - performance.now());
    return {
      ...replay.state(),
      arrived,
      memory: replay.memory(),
      owners: replay.owners(),
      occupied: replay.occupied(),
      writeCycles: replay.writeCycles(),
      liveCycles: replay.liveCycles(),
      cell: cell === undefined ? undefined : replay.cell(cell),
      process: process === undefined ? undefined : replay.process(process),
    };
  }

  processes(skip: number, count: number, player?: number) {
    return { skip, rows: this.replay?.processes(skip, count, player) ?? [] };
  }

  processAt(address: number) {
    return this.replay?.processAt(address);
  }

  history() {
    return this.replay?.history();
  }

  log(mask: number, aff: boolean, most: number) {
    const { replay } = this;
    return replay && { ...replay.log(mask, aff, most, RECALL_MS), printed: replay.printed(most, RECALL_MS) };
  }

  bout(matchup: Matchup): Promise<Bout> {
    return withBattle(matchup, (battle) => {
      try {
        battle.run();
      } catch (error) {
        // Anything else is the process limit, which leaves the bout with no winner.
        if (isFatal(error)) throw error;
      }
      return { winner: battle.winner(), cycles: battle.cycle() };
    });
  }

  /** `bouts` is by player 1, then by player 2. */
  rank(bouts: (Bout | undefined)[][]) {
    const tournament = new Tournament(bouts.length);
    for (const [first, row] of bouts.entries()) {
      for (const [second, bout] of row.entries()) if (bout) tournament.record(first, second, bout);
    }
    const ranking = tournament.ranking();
    tournament.free();
    return ranking;
  }

  film(matchup: Matchup, { first, last, frames, delayMs }: Take, progress: (share: number) => void) {
    return withBattle(matchup, (battle) =>
      battle.toGif(first, last, frames, delayMs, (done, total) => progress(done / total)),
    );
  }

  /** Reads the log in pieces, so that it may be of any size. */
  check(matchup: Matchup, log: Blob, dumpCycle: number | undefined, progress: (share: number) => void) {
    return withBattle(matchup, async (battle) => {
      const check = new LogCheck(battle, dumpCycle);
      const reader = log.stream().getReader();
      let read = 0;
      for (let piece = await reader.read(); piece.value && check.push(piece.value); piece = await reader.read()) {
        read += piece.value.length;
        progress(read / log.size);
      }
      await reader.cancel();
      return check.finish();
    });
  }
}

serve(init, () => new Engine());
