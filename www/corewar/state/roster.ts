import { batch, computed, signal } from "@preact/signals";
import type { SourceAnalysis, Variant } from "zeroplayer";
import { notify } from "../../shell/notices";
import { type Champion, type Newcomer, nameOf } from "./champion";
import { engine, refusalOf } from "./engine";
import { BUILT_IN } from "./library";
import { MOST_PLAYERS, PROCESS_LIMITS } from "./setup";
import { shelf } from "./shelf";
import { panel } from "./ui";

/** Keeps a seat for a source that has never assembled. */
const EMPTY_SEAT: Champion = { source: '.name "(has errors)"\n.comment ""\nempty:\n' };

/** A seat's champion, as it is being edited. */
export class Player {
  readonly champion = signal(EMPTY_SEAT);
  readonly name = computed(() => nameOf(this.champion.value));
  /** Source lines, from 1. */
  readonly breakLines = signal<number[]>([]);
  /** The last analysis, and the version that it is of. */
  readonly checked = signal<{ champion: Champion; analysis: SourceAnalysis } | undefined>(undefined);
  /** The last version that could fight, which is the one in the arena. */
  readonly fighter = signal(EMPTY_SEAT);

  /** The version that the user has a copy of. */
  private readonly opened: Champion | undefined;

  constructor({ source, file, hasCopy }: Newcomer) {
    this.champion.value = { source, file };
    this.opened = hasCopy ? this.champion.peek() : undefined;
  }

  /** Whether this seat is the only place where the champion is. */
  get isOnlyCopy(): boolean {
    const champion = this.champion.value;
    return champion !== this.opened && ![...BUILT_IN, ...shelf.value].some((it) => it.source === champion.source);
  }

  /** Whether the arena holds the champion as it now reads. */
  get isCurrent(): boolean {
    return this.fighter.value === this.champion.value;
  }

  /** Why the version last checked cannot fight. */
  get refusal(): string | undefined {
    const checked = this.checked.value;
    return checked?.champion.file ? undefined : checked?.analysis.refusal;
  }

  async check(): Promise<void> {
    const champion = this.champion.peek();
    if (this.checked.peek()?.champion === champion) return;
    const analysis = await engine.call((api) => api.analyse(champion.source));
    // A link or a shelf may hold anything in place of a file. Its source is then all there is.
    if (champion.file && (await refusalOf(champion)) && champion === this.champion.peek()) {
      this.champion.value = { source: champion.source };
      return this.check();
    }
    batch(() => {
      this.checked.value = { champion, analysis };
      if (!this.refusal) this.fighter.value = champion;
    });
  }
}

export const players = signal<Player[]>([]);
export const variant = signal<Variant>("reference");
export const processLimit = signal(PROCESS_LIMITS.usual);

const chosen = signal<Player | undefined>(undefined);
/** The player whose source is shown. */
export const editedPlayer = computed(() => players.value.find((it) => it === chosen.value) ?? players.value[0]);

export function edit(player: Player | undefined): void {
  chosen.value = player;
}

/** Changes who plays. If that takes anyone's work off the page, a notice offers it back. */
function seat(next: Player[], change: string): void {
  const before = players.peek();
  players.value = next;
  if (before.every((player) => next.includes(player) || !player.isOnlyCopy)) return;
  notify("info", change, { topic: "corewar-roster", action: { label: "Undo", run: () => seat(before, "Undone.") } });
}

export function replacePlayers(champions: Newcomer[]): void {
  const next = champions.map((champion) => new Player(champion));
  seat(next, `Loaded ${next.map((player) => player.name.value).join(", ")}.`);
}

/** The players of a first visit. */
let samples: Player[] = [];

export function seatSamples(champions: Champion[]): void {
  samples = champions.map((champion) => new Player({ ...champion, hasCopy: true }));
  players.value = samples;
}

/** Seats a champion in place of a sample, so that two pasted champions fight each other, or else in a new seat. */
export function bringIn(champion: Newcomer): void {
  const index = players.value.findIndex((player) => samples.includes(player) && !player.isOnlyCopy);
  if (index < 0) addPlayer(champion);
  else replacePlayer(index, champion);
}

export function replacePlayer(index: number, champion: Newcomer): void {
  const player = new Player(champion);
  seat(players.value.with(index, player), `Replaced ${players.value[index]?.name}.`);
  edit(player);
}

export function addPlayer(champion: Newcomer): void {
  if (players.value.length >= MOST_PLAYERS) throw new Error(`all ${MOST_PLAYERS} seats are taken: remove a player`);
  const player = new Player(champion);
  players.value = [...players.value, player];
  edit(player);
}

export function removePlayer(player: Player): void {
  const rest = players.value.filter((other) => other !== player);
  seat(rest, `Removed ${player.name.value}.`);
}

export function movePlayer(player: Player, by: -1 | 1): void {
  const from = players.value.indexOf(player);
  edit(player);
  players.value = players.value.toSpliced(from, 1).toSpliced(from + by, 0, player);
}

/** Where the editor should put its cursor, until it has. */
export const wantedPlace = signal<{ player: Player; line: number; column: number } | undefined>(undefined);

export function showSource(player: Player | undefined, line: number, column = 1): void {
  edit(player);
  wantedPlace.value = player && { player, line, column };
  panel.show("code");
}
