import { ArrowLeft, ArrowRight, CircleAlert, Download, Plus, Trash2, TriangleAlert } from "lucide-preact";
import type { ComponentType } from "preact";
import { Button, IconButton } from "../../shell/controls/buttons";
import { Badge } from "../badge";
import type { EditorCommands } from "../commands";
import type { BattleDocument } from "../state/battle-document";
import { MAX_PLAYERS } from "../state/formats";
import type { Inspector } from "../state/inspector";
import type { Player, Roster } from "../state/roster";

const MAX_PROBLEMS = 50;

interface Props {
  roster: Roster;
  inspector: Inspector;
  battle: BattleDocument;
  commands: EditorCommands;
  Editor: ComponentType;
  ProcessCard: ComponentType;
}

function Seats({ roster, inspector, battle }: Pick<Props, "roster" | "inspector" | "battle">) {
  const { players } = roster;
  const { dialect, school, template: source = "" } = roster.reference.value ?? {};
  const add = {
    label: "Add a player",
    icon: Plus,
    enabled: () => players.value.length < MAX_PLAYERS,
    run: () => battle.reseat({ kind: "seat", index: MAX_PLAYERS, champion: { source } }),
  };
  return (
    <div class="seats">
      {players.value.map((player, seat) => (
        <button
          key={player.id}
          type="button"
          class="seat"
          aria-pressed={player === inspector.edited.value}
          onClick={() => (inspector.chosen.value = player.id)}
        >
          <Badge player={seat + 1} />
          <bdi class="name">{player.name}</bdi>
          {player.refusal && <CircleAlert size={14} role="img" aria-label="has errors" />}
        </button>
      ))}
      <IconButton command={add} />
      {dialect !== "42" && (
        <span class="caption dialect" data-testid="dialect">
          {school}
        </span>
      )}
    </div>
  );
}

function SizeMeter({ size, most = 1 }: { size: number; most: number | undefined }) {
  return (
    <div class={size > most ? "size over" : "size"} data-testid="size">
      <span>
        {size} / {most} bytes
      </span>
      <span class="gauge" style={{ "--filled": `${Math.min(100, (100 * size) / most)}%` }} />
    </div>
  );
}

function Toolbar({
  roster,
  battle,
  commands,
  player,
}: Pick<Props, "roster" | "battle" | "commands"> & { player: Player }) {
  const { players } = roster;
  const move = (label: string, icon: typeof ArrowLeft, by: -1 | 1) => ({
    label,
    icon,
    enabled: () => players.value[player.seat + by] !== undefined,
    run: () => battle.reseat({ kind: "reorder", player: player.id, by }),
  });
  const remove = { label: "Remove the player", icon: Trash2, enabled: () => players.value.length > 1 };
  return (
    <div class="toolbar">
      <SizeMeter size={player.size} most={roster.reference.value?.champMaxSize} />
      <Button command={{ label: ".s", icon: Download, run: () => roster.download(player, "s") }} />
      <Button
        command={{
          label: ".cor",
          icon: Download,
          enabled: () => !player.refusal,
          run: () => roster.download(player, "cor"),
        }}
      />
      <IconButton command={commands.profile} />
      <IconButton command={commands.saveToShelf} />
      <IconButton command={move("Move to an earlier seat", ArrowLeft, -1)} />
      <IconButton command={move("Move to a later seat", ArrowRight, 1)} />
      <IconButton once command={{ ...remove, run: () => battle.reseat({ kind: "remove", player: player.id }) }} />
    </div>
  );
}

function Problems({ inspector, player: { id, problems } }: { inspector: Inspector; player: Player }) {
  if (problems.length === 0) return null;
  const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return (
    <ul class="problems" aria-label="Problems" data-testid="problems">
      {errorsFirst.slice(0, MAX_PROBLEMS).map(({ severity, line, column, message, hint }) => (
        <li key={`${line} ${column} ${message}`} class={severity}>
          <button type="button" onClick={() => inspector.showSource(id, line, column)}>
            {severity === "error" ? (
              <CircleAlert size={14} role="img" aria-label="Error" />
            ) : (
              <TriangleAlert size={14} role="img" aria-label="Warning" />
            )}
            <span>
              Line {line}, column {column}: {message} <span class="soft">({hint})</span>
            </span>
          </button>
        </li>
      ))}
    </ul>
  );
}

/** The players and their sources. */
export default function CodeTab({ roster, inspector, battle, commands, Editor, ProcessCard }: Props) {
  const player = inspector.edited.value;
  if (!player) return null;
  return (
    <div class="code-tab">
      <Seats roster={roster} inspector={inspector} battle={battle} />
      <Toolbar roster={roster} battle={battle} commands={commands} player={player} />
      <div class="editor-room">
        <Editor />
      </div>
      <Problems inspector={inspector} player={player} />
      {inspector.process.value !== undefined && <ProcessCard />}
    </div>
  );
}
