import { batch, computed, signal, untracked } from "@preact/signals";
import type { ActionOutcome, BattleAction, BattleRules, Seat, Setup } from "#wasm/corewar-page";
import { type Editor, OpenDocument } from "../../shell/documents/open-document";
import type { Snapshot } from "../../shell/documents/saver";
import type { Scope } from "../../shell/scope";
import { messageOf } from "../../shell/text";
import type { WorkerApi } from "../worker";
import { BATTLE_FORMAT, type Place, type StoredBattle } from "./formats";
import type { Inspector } from "./inspector";
import type { Playback } from "./playback";
import type { Roster } from "./roster";
import { arenaThumbnail } from "./thumbnail";
import type { BattleConnection } from "./workers";

/** Deaths of the worker, on one battle, after which it is left alone. */
const MAX_DEATHS = 3;

/** What a battle is called until it is renamed. A closing page cannot wait for the worker to read the names. */
function titleOf({ players }: Setup): string {
  const nameIn = (source: string) => /^[ \t]*\.name\s*"([^"]{0,128})/m.exec(source)?.[1]?.trim() || "Unnamed";
  return players.map(({ source }) => nameIn(source)).join(" vs ");
}

/** The battle as a document: what is stored of it, how a stored one is shown, and the changes that make a new one. */
export class BattleDocument implements Editor<StoredBattle, WorkerApi> {
  readonly version = BATTLE_FORMAT.version;
  readonly parse = BATTLE_FORMAT.parse;
  readonly stored: OpenDocument<StoredBattle, WorkerApi>;
  /** The samples have no place until the user moves, so that a mere visit stores nothing. */
  readonly place = computed(() => (this.isUntouchedWelcome.value ? undefined : this.currentPlace.value));
  private readonly isUntouchedWelcome = signal(false);
  private readonly currentPlace = computed<Place>(() => {
    const { pose, cell, process } = this.inspector;
    const [cycle, editing] = [this.playback.place.value, this.editedSeat.value];
    return { cycle, editing, camera: pose.value, cell: cell.value, process: process.value };
  });
  private readonly editedSeat = computed(() => this.inspector.edited.value?.seat);
  /** The name that the user has given, in place of the players'. */
  private title: string | undefined;
  private deaths = { count: 0, setup: "" };

  constructor(
    private readonly scope: Scope,
    private readonly roster: Roster,
    private readonly playback: Playback,
    private readonly inspector: Inspector,
  ) {
    this.stored = new OpenDocument<StoredBattle, WorkerApi>(scope, "corewar", roster.worker, this);
    scope.own(this.currentPlace.subscribe(() => (this.isUntouchedWelcome.value = false)));
    scope.effect(() => {
      const reason = roster.death.value?.reason;
      if (reason !== undefined) untracked(() => this.recover(reason));
    });
  }

  start(): Promise<void> {
    return this.roster.worker.transaction(async (worker) => {
      if (this.roster.state.peek()) return;
      this.roster.references.value = await worker.query((api) => api.references());
      await this.stored.start(worker);
    });
  }

  /**
   * Changes who plays, in the order in which it was asked for, even if the action has first to be read from files. A
   * new battle that is scratch, such as a lesson, is listed only once it is edited.
   */
  reseat(action: BattleAction | (() => Promise<BattleAction>), isScratch = false): Promise<ActionOutcome> {
    const { roster, playback, inspector } = this;
    playback.halt();
    return roster.worker.transaction(async (worker) => {
      const asked = typeof action === "function" ? await action() : action;
      const [before, editing] = [roster.battle.peek(), this.editedSeat.peek() ?? 0];
      const outcome = await roster.send(asked, worker);
      const show = () =>
        batch(() => {
          if (before === roster.battle.peek()) return;
          inspector.chosen.value = outcome.player ?? roster.players.peek()[editing]?.id;
          [playback.place.value, inspector.process.value] = [0, undefined];
        });
      if (outcome.isPrepared) await this.showPrepared(worker, outcome, show, isScratch);
      else show();
      return outcome;
    });
  }

  /** Starts a lesson or a contest's battle, under its own rules if it has any, and plays it. */
  async watch(players: Seat[], rules?: BattleRules, editing = 0): Promise<void> {
    const started = this.reseat({ kind: "start", players, rules }, true);
    this.playback.play("paced");
    await started;
    this.inspector.chosen.value = this.roster.players.peek()[editing]?.id;
  }

  /** A link holds the battle as it runs, and nothing that is only about this browser. */
  link(): Promise<string> {
    const { players, replayRules, ...rest } = this.roster.setup();
    const seats = players.map(({ source, file, breakLines, lastGood }) => ({ source, file, breakLines, lastGood }));
    return this.stored.link({ ...rest, ...replayRules, players: seats, cycle: this.playback.place.peek() });
  }

  draft() {
    const content = this.roster.state.peek() && this.roster.setup();
    return { name: content && (this.title ?? titleOf(content)), content: content ?? {}, isAhead: this.roster.isAhead };
  }

  async snapshot(): Promise<Snapshot<StoredBattle>> {
    const content = { ...this.roster.setup(), ...this.currentPlace.peek() };
    return { name: this.title ?? titleOf(content), content, thumbnail: this.draw(this.roster.state.peek()?.owners) };
  }

  async show(worker: BattleConnection, battle: StoredBattle | undefined, name?: string): Promise<void> {
    const { roster, playback, inspector } = this;
    // Play that was asked for while the page was starting is meant for this battle.
    if (roster.state.peek()) playback.halt();
    const { cycle = 0, editing = 0, camera, cell, process } = battle ?? {};
    await roster.send({ kind: "load", setup: battle, cycle, ids: [] }, worker);
    this.title = battle && name && name !== titleOf(battle) ? name : undefined;
    batch(() => {
      [playback.place.value, inspector.cell.value, inspector.process.value] = [cycle, cell, process];
      inspector.chosen.value = roster.players.peek()[editing]?.id;
      inspector.moveCamera((it) => it.setPose(camera));
    });
    this.isUntouchedWelcome.value = !battle;
  }

  showWelcome(worker: BattleConnection): Promise<void> {
    return this.show(worker, undefined);
  }

  async rename(_: BattleConnection, name: string): Promise<void> {
    this.title = name;
  }

  async thumbnail(battle: StoredBattle): Promise<string | undefined> {
    return this.draw(await this.roster.worker.query((api) => api.ownersIn(battle)));
  }

  async rescue(): Promise<void> {
    for (const player of this.roster.players.peek()) await this.roster.download(player, "s");
  }

  private draw(owners: Uint8Array | undefined): string | undefined {
    return owners && arenaThumbnail(owners, this.roster.reference.peek()?.colours ?? []);
  }

  /** Moves to a new document. If the last was typed in, a notice says where it is. */
  private async showPrepared(worker: BattleConnection, outcome: ActionOutcome, show: () => void, isScratch: boolean) {
    const { roster, inspector, stored } = this;
    const load = async () => {
      const left = stored.header.peek();
      await roster.send({ kind: "showPrepared" }, worker);
      [this.title, inspector.cell.value] = [undefined, undefined];
      inspector.moveCamera((it) => it.setPose());
      show();
      return left;
    };
    const { id, name } = await stored.open(worker, load, isScratch);
    if (!outcome.leavesEdits) return;
    const action = { label: "Go back", run: () => stored.reopen(id) };
    const until = () => roster.worker.revision.value;
    this.scope.notices.notify("info", `${name} is kept in Your work.`, { topic: "left", action, until });
  }

  /** Starts a new worker where the last one was. If that is what kills it, asks less of the next. */
  private recover(reason: string): void {
    const { roster, playback, stored } = this;
    const { notify, report } = this.scope.notices;
    const setup = JSON.stringify(this.draft().content);
    const count = setup === this.deaths.setup ? this.deaths.count + 1 : 1;
    this.deaths = { count, setup };
    playback.halt();
    if (count > 1) playback.place.value = 0;
    const [text, topic, cycle] = [`The engine stopped. ${messageOf(reason)}`, "engine", playback.place.peek()];
    const restore = async () => {
      // If the worker died while it was being given the battle, that attempt must end first.
      if (count > 1) await roster.worker.transaction(async () => {});
      const show = (worker: BattleConnection) => roster.restore(worker, cycle).catch(report);
      await (roster.state.peek() ? stored.recover(show) : this.start());
      if (this.deaths.count !== count) return;
      if (count > 1) playback.unsurveyed = roster.battle.peek();
      const advice = count > 1 ? " If it ran out of memory, lower the process limit." : "";
      const until = () => roster.worker.revision.value;
      notify("warning", `${text} The battle has been restored at cycle ${cycle}.${advice}`, { topic, until });
    };
    if (count < MAX_DEATHS) return void restore().catch(report);
    const action = { label: "Try again", run: restore };
    notify("error", `${text} Your champions are intact.`, { topic, action, until: () => roster.battle.value });
  }
}
