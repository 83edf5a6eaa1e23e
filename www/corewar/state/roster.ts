import { computed, signal } from "@preact/signals";
import type {
  ActionOutcome,
  BattleAction,
  BattleRules,
  BattleState,
  Dialect,
  DialectReference,
  Seat,
  Setup,
  SourceAnalysis,
} from "#wasm/corewar-page";
import { download } from "../../shell/files";
import type { Scope } from "../../shell/scope";
import { WorkerClient } from "../../shell/workers/client";
import { type BattleConnection, type Client, spawn } from "./workers";

export interface Player extends Seat, SourceAnalysis {
  id: number;
  /** From 0. */
  seat: number;
}

/** Who plays and under which rules, as the worker last reported, and the typing that it has yet to answer. */
export class Roster {
  readonly worker: Client;
  /** Why the worker last died. Each death is a new value. */
  readonly death = signal<{ reason: string } | undefined>(undefined);
  readonly restorations = signal(0);
  readonly state = signal<BattleState | undefined>(undefined);
  readonly players = computed<Player[]>(() => {
    const { players = [], setup } = this.state.value ?? {};
    return players.map(([id, analysis], seat) => ({ source: "", ...setup?.players[seat], ...analysis, id, seat }));
  });
  readonly battle = computed(() => this.state.value?.battle);
  readonly fault = computed(() => this.state.value?.fault);
  readonly dialect = computed(() => this.state.value?.dialect);
  readonly references = signal<DialectReference[]>([]);
  /** That of the battle's dialect. */
  readonly reference = computed(() => this.referenceFor(this.dialect.value));
  /** The newest text of each player whose edit is on its way to the worker, or was lost with it. */
  readonly typed = signal<Record<number, { source: string; isSent: boolean } | undefined>>({});
  private typedRules: BattleRules | undefined;

  constructor(scope: Scope) {
    this.worker = new WorkerClient(spawn, scope.ended, (reason) => (this.death.value = { reason }));
  }

  referenceFor(dialect: Dialect | undefined): DialectReference | undefined {
    return this.references.value.find((it) => it.dialect === dialect);
  }

  /** One round trip. Inside a transaction, pass its connection. */
  send(action: BattleAction, worker: BattleConnection = this.worker): Promise<ActionOutcome> {
    const verb = action.kind === "setShelf" ? "query" : "command";
    return worker[verb](async (api) => {
      const { outcome, state } = await api.act(action);
      // A worker that has just replaced a dead one has no battle to report.
      if (state.players.length > 0) this.state.value = state;
      return outcome;
    });
  }

  /** Keys that are pressed while the worker is busy with an earlier edit reach it as one. */
  async type(player: number, source: string): Promise<void> {
    const isWaiting = this.typed.peek()[player]?.isSent === false;
    this.typed.value = { ...this.typed.peek(), [player]: { source, isSent: false } };
    if (isWaiting) return;
    await this.worker.transaction(async (worker) => {
      const edit = this.typed.peek()[player];
      if (!edit) return;
      edit.isSent = true;
      await this.send({ kind: "edit", player, source: edit.source }, worker);
      if (this.typed.peek()[player] === edit) this.typed.value = { ...this.typed.peek(), [player]: undefined };
    });
  }

  async changeRules(changes: Partial<BattleRules>): Promise<void> {
    const { variant, processLimit } = this.setup();
    const rules = { variant, processLimit, ...changes };
    if (rules.variant === variant && rules.processLimit === processLimit) return;
    this.typedRules = rules;
    await this.send({ kind: "setRules", rules });
    if (this.typedRules === rules) this.typedRules = undefined;
  }

  /** Whether `setup` holds typing that the worker has not answered. */
  get isAhead(): boolean {
    return this.typedRules !== undefined || this.players.value.some(({ id }) => this.typed.value[id]);
  }

  /** The document with all that has been typed, known without waiting for the worker. */
  setup(): Setup {
    const { setup, players = [] } = this.state.peek() ?? {};
    if (!setup) throw new Error("there is no battle yet");
    const withTyping = (seat: Seat, index: number): Seat => {
      const { source, file, breakLines, shelved, lastGood = { source, file, lines: [] } } = seat;
      const typed = this.typed.peek()[players[index]?.[0] ?? 0];
      return typed ? { source: typed.source, breakLines, shelved, lastGood: { ...lastGood, lines: [] } } : seat;
    };
    const rules = this.typedRules && { ...this.typedRules, replayRules: undefined };
    return { ...setup, ...rules, players: setup.players.map(withTyping) };
  }

  /** Gives a new worker the battle that a dead one held. The players keep their ids, and so their undo histories. */
  async restore(worker: BattleConnection, cycle: number): Promise<void> {
    const [typed, rules] = [this.typed.peek(), this.typedRules];
    const ids = [...this.players.peek().map(({ id }) => id), this.battle.peek() ?? 0];
    await this.send({ kind: "load", setup: this.setup(), cycle, ids }, worker);
    const newer = Object.entries(this.typed.peek()).filter(([id, edit]) => edit !== typed[Number(id)]);
    this.typed.value = Object.fromEntries(newer);
    this.restorations.value++;
    if (this.typedRules === rules) this.typedRules = undefined;
  }

  /** The battle of the sources as they now read, for a job in another worker. Throws if one has errors. */
  async soundSetup(): Promise<Setup> {
    const fault = await this.worker.transaction(async () => this.fault.peek());
    if (fault) throw new Error(`${fault}, so there is no battle yet`);
    return this.setup();
  }

  async download({ id, name }: Player, extension: "s" | "cor"): Promise<void> {
    download(`${name}.${extension}`, await this.worker.query((api) => api.file(id, extension === "cor")));
  }
}
