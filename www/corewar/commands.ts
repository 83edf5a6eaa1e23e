import {
  ArrowDownToDot,
  ArrowUpFromDot,
  BookmarkPlus,
  ChevronsRight,
  CircleDot,
  Eye,
  Film,
  FolderOpen,
  Link,
  RotateCcw,
  Scan,
  StepBack,
  StepForward,
  Target,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import type { ComponentType } from "preact";
import { ARROWS, type Command, type CommandGroup } from "../shell/commands";
import { playCommand, speedCommands } from "../shell/controls/transport";
import { openDialog } from "../shell/dialogs/opened";
import { chooseFiles } from "../shell/files";
import { CELLS, SIDE } from "./arena/camera";
import { inspect, moveCamera, pick } from "./arena/view";
import { breakAddresses, chosenCell, chosenProcess, isWatchedAlone, toggled, toggleWatch } from "./state/debugging";
import { engine } from "./state/engine";
import { go, pause, play, playing, seek, speeds } from "./state/playback";
import { editedPlayer, players } from "./state/roster";
import { shelve } from "./state/shelf";
import { dialogs } from "./state/ui";

const ZOOM_STEP = 1.5;

function opens(dialog: ComponentType): () => void {
  return () => {
    pause();
    openDialog(dialog);
  };
}

export const playOrPause = playCommand(
  () => playing.value !== undefined,
  () => play("paced"),
  pause,
);

export const step: Command = {
  label: "Step a cycle",
  icon: StepForward,
  keys: ["."],
  run: () => go({ kind: "step", cycles: 1 }),
};

export const stepBack: Command = {
  label: "Step a cycle back",
  icon: StepBack,
  keys: [","],
  run: () => go({ kind: "step", cycles: -1 }),
};

export const reset: Command = { label: "Back to the start", icon: RotateCcw, keys: ["R"], run: () => seek(0) };
export const runToEnd: Command = {
  label: "Run to the end",
  icon: ChevronsRight,
  keys: ["E"],
  run: () => play("rushing"),
};
export const goToCycle: Command = { label: "Go to a cycle", icon: Target, keys: ["G"], run: opens(dialogs.cycle) };

const rematch: Command = {
  label: "Play from the start",
  keys: ["Mod+Enter"],
  whileTyping: true,
  run: () => {
    seek(0);
    play("paced");
  },
};

/** With no process chosen yet, follows the newest of the player being edited. */
async function stepProcess(kind: "nextInstruction" | "previousInstruction"): Promise<void> {
  if (chosenProcess.value === undefined) {
    const seat = editedPlayer.value ? players.value.indexOf(editedPlayer.value) + 1 : 1;
    const { rows } = await engine.call((api) => api.processes(0, 1, seat));
    chosenProcess.value = rows[0]?.number ?? seat;
  }
  go({ kind, process: chosenProcess.value });
}

export const nextInstruction: Command = {
  label: "Step an instruction",
  icon: ArrowDownToDot,
  keys: ["N"],
  run: () => stepProcess("nextInstruction"),
};

export const previousInstruction: Command = {
  label: "Step an instruction back",
  icon: ArrowUpFromDot,
  keys: ["Shift+N"],
  run: () => stepProcess("previousInstruction"),
};

const hasCell = () => chosenCell.value !== undefined;

export const breakAtCell: Command = {
  label: "Break here",
  icon: CircleDot,
  keys: ["B"],
  enabled: hasCell,
  active: () => breakAddresses.value.includes(chosenCell.value ?? -1),
  run: () => (breakAddresses.value = toggled(breakAddresses.value, chosenCell.value ?? 0)),
};

export const watchCell: Command = {
  label: "Watch writes",
  icon: Eye,
  keys: ["W"],
  enabled: hasCell,
  active: () => isWatchedAlone(chosenCell.value ?? -1),
  run: () => toggleWatch({ first: chosenCell.value ?? 0, last: chosenCell.value ?? 0 }),
};

const chooseCell: Command = {
  label: "Choose a cell",
  keys: Object.keys(ARROWS),
  run(key = "") {
    const [x, y] = ARROWS[key] ?? [0, 0];
    inspect(chosenCell.value === undefined ? 0 : (chosenCell.value + CELLS + x + y * SIDE) % CELLS);
  },
};

const followOccupant: Command = {
  label: "Follow the process on the cell",
  keys: ["P"],
  enabled: hasCell,
  run: () => pick(chosenCell.value ?? 0),
};

const deselect: Command = {
  label: "Choose nothing",
  keys: ["Escape"],
  enabled: () => hasCell() || chosenProcess.value !== undefined,
  run: () => {
    chosenCell.value = undefined;
    chosenProcess.value = undefined;
  },
};

/** The editor has the key: this lists it. */
const breakOnLine: Command = { label: "Break on the line", keys: ["F9"], nativeKeys: true, run: () => {} };
const paste: Command = { label: "Paste a champion", keys: ["Mod+V"], nativeKeys: true, run: () => {} };

const zoom = (factor: number) => () => moveCamera((camera) => camera.zoom(factor));
export const zoomIn: Command = { label: "Zoom in", icon: ZoomIn, keys: ["+", "="], run: zoom(ZOOM_STEP) };
export const zoomOut: Command = { label: "Zoom out", icon: ZoomOut, keys: ["-"], run: zoom(1 / ZOOM_STEP) };
export const fit: Command = { label: "Fit", icon: Scan, keys: ["F"], run: () => moveCamera((camera) => camera.fit()) };

export const open: Command = {
  label: "Open champions",
  icon: FolderOpen,
  keys: ["Mod+O"],
  whileTyping: true,
  run: chooseFiles,
};

export const saveToShelf: Command = {
  label: "Save to the shelf",
  icon: BookmarkPlus,
  keys: ["Mod+S"],
  whileTyping: true,
  run: () => editedPlayer.value && shelve(editedPlayer.value.champion.value),
};

export const exportGif: Command = { label: "Make a GIF", icon: Film, keys: ["Shift+G"], run: opens(dialogs.gif) };
export const share: Command = { label: "Share a link", icon: Link, keys: ["Shift+L"], run: opens(dialogs.share) };

export const COMMANDS: CommandGroup[] = [
  {
    title: "Battle",
    commands: [playOrPause, rematch, step, stepBack, runToEnd, reset, goToCycle, ...speedCommands(speeds)],
  },
  {
    title: "Debug",
    commands: [
      nextInstruction,
      previousInstruction,
      breakOnLine,
      chooseCell,
      followOccupant,
      breakAtCell,
      watchCell,
      deselect,
    ],
  },
  { title: "View", commands: [zoomIn, zoomOut, fit] },
  { title: "Files", commands: [open, paste, saveToShelf, exportGif, share] },
];
