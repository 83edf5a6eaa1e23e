import { useComputed, useSignalEffect } from "@preact/signals";
import { ArrowLeft, ArrowRight, CircleAlert, Download, Plus, Trash2, TriangleAlert } from "lucide-preact";
import { Button, IconButton } from "../../shell/controls/buttons";
import { download } from "../../shell/files";
import { lazy } from "../../shell/lazy";
import { Badge } from "../badge";
import { saveToShelf } from "../commands";
import { bytesOf } from "../state/champion";
import { chosenProcess } from "../state/debugging";
import { engine, rules } from "../state/engine";
import { TEMPLATE } from "../state/library";
import { frame } from "../state/playback";
import {
  addPlayer,
  edit,
  editedPlayer,
  movePlayer,
  type Player,
  players,
  removePlayer,
  showSource,
  wantedPlace,
} from "../state/roster";
import { MOST_PLAYERS } from "../state/setup";
import { ProcessCard } from "./process-card";

const Editor = lazy(() => import("../editor/editor"));
const MOST_PROBLEMS = 50;

function Seats() {
  const add = {
    label: "Add a player",
    icon: Plus,
    enabled: () => players.value.length < MOST_PLAYERS,
    run: () => addPlayer({ source: TEMPLATE }),
  };
  return (
    <div class="seats">
      {players.value.map((player, seat) => (
        <button
          key={player}
          type="button"
          class="seat"
          aria-pressed={player === editedPlayer.value}
          onClick={() => edit(player)}
        >
          <Badge player={seat + 1} />
          <bdi class="name">{player.name}</bdi>
          {player.refusal && <CircleAlert size={14} role="img" aria-label="has errors" />}
        </button>
      ))}
      <IconButton command={add} />
    </div>
  );
}

function SizeMeter({ player }: { player: Player }) {
  const size = player.checked.value?.analysis.size ?? 0;
  const most = rules.value?.champMaxSize ?? 1;
  return (
    <div class={size > most ? "size over" : "size"} data-testid="size">
      <span>
        {size} / {most} bytes
      </span>
      <span class="gauge" style={{ "--filled": `${Math.min(100, (100 * size) / most)}%` }} />
    </div>
  );
}

async function downloadCor(player: Player): Promise<void> {
  const champion = player.champion.value;
  const bytes = await engine.call((api) => api.toCor(bytesOf(champion)));
  download(`${player.name}.cor`, bytes);
}

function Toolbar({ player }: { player: Player }) {
  const seat = players.value.indexOf(player);
  const move = (label: string, icon: typeof ArrowLeft, by: -1 | 1) => ({
    label,
    icon,
    enabled: () => players.value[seat + by] !== undefined,
    run: () => movePlayer(player, by),
  });
  const remove = { label: "Remove the player", icon: Trash2, enabled: () => players.value.length > 1 };
  const downloadSource = () => download(`${player.name}.s`, player.champion.value.source, "text/plain");
  return (
    <div class="toolbar">
      <SizeMeter player={player} />
      <Button command={{ label: ".s", icon: Download, run: downloadSource }} />
      <Button
        command={{ label: ".cor", icon: Download, enabled: () => !player.refusal, run: () => downloadCor(player) }}
      />
      <IconButton command={saveToShelf} />
      <IconButton command={move("Move to an earlier seat", ArrowLeft, -1)} />
      <IconButton command={move("Move to a later seat", ArrowRight, 1)} />
      <IconButton command={{ ...remove, run: () => removePlayer(player) }} />
    </div>
  );
}

function Problems({ player }: { player: Player }) {
  const problems = player.checked.value?.analysis.problems ?? [];
  if (problems.length === 0) return null;
  const errorsFirst = problems.toSorted((a, b) => a.severity.localeCompare(b.severity));
  return (
    <ul class="problems" aria-label="Problems" data-testid="problems">
      {errorsFirst.slice(0, MOST_PROBLEMS).map(({ severity, line, column, message, hint }) => (
        <li key={`${line} ${column} ${message}`} class={severity}>
          <button type="button" onClick={() => showSource(player, line, column)}>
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
export default function CodeTab() {
  // The editor turns to whoever's code the followed process has come to.
  const runningSeat = useComputed(() => frame.value?.process?.origin?.player);
  useSignalEffect(() => {
    if (runningSeat.value && chosenProcess.value && !wantedPlace.peek()) edit(players.peek()[runningSeat.value - 1]);
  });
  const player = editedPlayer.value;
  if (!player) return null;
  return (
    <div class="code-tab">
      <Seats />
      <Toolbar player={player} />
      <div class="editor-room">
        <Editor player={player} />
      </div>
      <Problems player={player} />
      {chosenProcess.value !== undefined && <ProcessCard />}
    </div>
  );
}
