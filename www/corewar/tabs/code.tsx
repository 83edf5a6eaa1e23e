import { ArrowLeft, ArrowRight, CircleAlert, Download, Plus, Trash2, TriangleAlert } from "lucide-preact";
import type { ComponentType } from "preact";
import { Button, IconButton, IconButtons } from "../../shell/controls/buttons";
import { Badge } from "../badge";
import type { Parts } from "../parts";
import { MAX_PLAYERS } from "../state/formats";
import type { Player } from "../state/roster";

const MAX_PROBLEMS = 50;

type Props = Parts<"roster" | "inspector" | "battle" | "edit"> & { Editor: ComponentType; ProcessCard: ComponentType };

function Seats({ roster, inspector, battle }: Parts<"roster" | "inspector" | "battle">) {
  const { players } = roster;
  const { dialect, school, template: source = "" } = roster.reference.value ?? {};
  const add = {
    label: "Add a player",
    icon: Plus,
    enabled: () => players.value.length < MAX_PLAYERS,
    run: () => battle.reseat({ kind: "seat", index: MAX_PLAYERS, champion: { source } }),
  };
  return (
    <div class="row seats">
      {players.value.map((player, seat) => (
        <button
          key={player.id}
          type="button"
          class="row seat"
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

function Toolbar({ roster, battle, edit, player }: Parts<"roster" | "battle" | "edit"> & { player: Player }) {
  const { players } = roster;
  const move = (label: string, icon: typeof ArrowLeft, by: -1 | 1) => ({
    label,
    icon,
    enabled: () => players.value[player.seat + by] !== undefined,
    run: () => battle.reseat({ kind: "reorder", player: player.id, by }),
  });
  const download = (kind: "s" | "cor") => ({
    label: `.${kind}`,
    icon: Download,
    run: () => roster.download(player, kind),
  });
  const remove = { label: "Remove the player", icon: Trash2, enabled: () => players.value.length > 1 };
  return (
    <div class="row toolbar">
      <SizeMeter size={player.size} most={roster.reference.value?.champMaxSize} />
      <Button command={download("s")} />
      <Button command={{ ...download("cor"), enabled: () => !player.refusal }} />
      <IconButtons commands={[edit.profile, edit.saveToShelf]} />
      <IconButton command={move("Move to an earlier seat", ArrowLeft, -1)} />
      <IconButton command={move("Move to a later seat", ArrowRight, 1)} />
      <IconButton once command={{ ...remove, run: () => battle.reseat({ kind: "remove", player: player.id }) }} />
    </div>
  );
}

function Problems({ inspector, player: { id, problems } }: Parts<"inspector"> & { player: Player }) {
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
export default function CodeTab({ roster, inspector, battle, edit, Editor, ProcessCard }: Props) {
  const player = inspector.edited.value;
  if (!player) return null;
  return (
    <div class="code-tab">
      <Seats roster={roster} inspector={inspector} battle={battle} />
      <Toolbar roster={roster} battle={battle} edit={edit} player={player} />
      <div class="editor-room">
        <Editor />
      </div>
      <Problems inspector={inspector} player={player} />
      {inspector.process.value !== undefined && <ProcessCard />}
    </div>
  );
}
