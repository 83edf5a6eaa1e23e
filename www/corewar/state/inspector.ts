import { computed, signal } from "@preact/signals";
import type { Line } from "#wasm/corewar-page";
import type { Panel } from "../../shell/panel";
import { Camera } from "./camera";
import type { Player, Roster } from "./roster";

/** What the user is looking at: a part of the arena, a cell, a process and a player's source. */
export class Inspector {
  readonly camera = new Camera();
  readonly layout = signal(this.camera.layout());
  readonly pose = signal(this.camera.pose());
  /** The address of the cell being inspected. */
  readonly cell = signal<number | undefined>(undefined);
  /** The number of the process being followed. */
  readonly process = signal<number | undefined>(undefined);
  /** The id of the player chosen for the editor. If it has gone, the first is shown. */
  readonly chosen = signal<number | undefined>(undefined);
  readonly edited = computed(() => {
    const players = this.roster.players.value;
    return players.find(({ id }) => id === this.chosen.value) ?? players[0];
  });
  /** Where the editor should put its cursor, until it has. */
  readonly wantedCursor = signal<{ player: number; line: number; column: number } | undefined>(undefined);

  constructor(
    private readonly roster: Roster,
    private readonly panel: Panel,
  ) {}

  moveCamera(change: (camera: Camera) => void): void {
    change(this.camera);
    this.layout.value = this.camera.layout();
    this.pose.value = this.camera.pose();
  }

  /** Opens a cell in the Debug tab, and brings it into view. */
  inspect(address: number): void {
    this.cell.value = address;
    this.moveCamera((camera) => camera.reveal(address));
    this.panel.show("debug");
  }

  /** Inspects a cell, and follows the process on it, if there is one. */
  async pick(address: number): Promise<void> {
    this.inspect(address);
    this.process.value = (await this.roster.worker.query((api) => api.processAt(address))) ?? this.process.value;
  }

  showSource(player: number, line?: number, column = 1): void {
    this.chosen.value = player;
    this.wantedCursor.value = line ? { player, line, column } : undefined;
    this.panel.show("code");
  }

  /** Where a line of the version in the arena is in its player's source now, unless it has been deleted. */
  locate({ player: number, line }: Line): { player: Player; line: number } | undefined {
    const player = this.roster.players.value[number - 1];
    const now = player?.lastGood ? player.lastGood.lines.find(([then]) => then === line)?.[1] : line;
    return player && now ? { player, line: now } : undefined;
  }
}
