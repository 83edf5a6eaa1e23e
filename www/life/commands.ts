import * as icons from "lucide-preact";
import type { ComponentType } from "preact";
import type { Action, Tracking, Turn } from "zeroplayer";
import { ARROWS, type Command, type CommandGroup } from "../shell/commands";
import { playCommand, speedCommands } from "../shell/controls/transport";
import { openDialog } from "../shell/dialogs/opened";
import { chooseFiles, download } from "../shell/files";
import { snapshot, viewport } from "./canvas/screen";
import { copy, cut, pasteFromClipboard } from "./state/clipboard";
import { fileName } from "./state/documents";
import { act, hasSelection, pause, play, playing, settled, status, travel, watch } from "./state/engine";
import { speeds } from "./state/pace";
import { changeSettings, settings, THEME_CHOICES } from "./state/settings";
import { dialogs, inkState, panel, tool } from "./state/ui";

/** How many times further an arrow key goes with Shift. */
const LEAP = 8;

const canTurn = watch((now) => Boolean(now.selection ?? now.floating));
const isPastStart = watch((now) => now.destination !== now.start);
const undoable = watch((now) => now.undo);
const redoable = watch((now) => now.redo);
const tracking = watch((now) => now.tracking);

type Looks = Pick<Command, "label" | "icon" | "keys">;

const looks = (label: string, icon: Command["icon"], ...keys: string[]): Looks => ({ label, icon, keys });
const doing = (button: Looks, action: Action): Command => ({ ...button, run: () => act(action) });
const opening = (button: Looks, dialog: ComponentType): Command => ({ ...button, run: () => openDialog(dialog) });
const onSelection = (command: Command): Command => ({ ...command, enabled: () => hasSelection.value === true });

function toolCommand(id: typeof tool.value, button: Looks): Command {
  return { ...button, active: () => tool.value === id, run: () => (tool.value = id) };
}

function turnCommand(turn: Turn, button: Looks): Command {
  return { ...doing(button, { turn }), enabled: () => canTurn.value === true };
}

function trackCommand(mode: Tracking, button: Looks): Command {
  const active = () => tracking.value === mode;
  return { ...button, active, run: () => act({ track: active() ? "off" : mode }) };
}

function zoom(factor: number): void {
  const { x = 0, y = 0 } = viewport.value?.size ?? {};
  act({ zoom: { factor, about: { x: x / 2, y: y / 2 } } });
}

export const running = {
  play: playCommand(() => playing.value, play, pause),
  step: { ...looks("Step", icons.StepForward, "."), run: () => travel({ step: "1" }) },
  stride: {
    ...looks("Step at this speed", undefined, ">"),
    run: () => travel({ step: `${speeds.chosen.stride ?? 1}` }),
  },
  back: {
    ...looks("Step back", icons.StepBack, ","),
    enabled: () => isPastStart.value === true,
    run: () => travel("stepBack"),
  },
  reset: { ...looks("Reset", icons.RotateCcw, "R"), run: () => travel("reset") },
  goTo: opening(looks("Go to generation", icons.FastForward, "G"), dialogs.goTo),
} satisfies Record<string, Command>;

export const tools = [
  toolCommand("pencil", looks("Pencil", icons.Pencil, "P")),
  toolCommand("eraser", looks("Eraser", icons.Eraser, "E")),
  toolCommand("line", looks("Line", icons.Slash, "L")),
  toolCommand("rectangle", looks("Rectangle", icons.Square, "B")),
  toolCommand("select", looks("Select", icons.SquareDashed, "S")),
  toolCommand("hand", looks("Pan", icons.Hand, "H")),
];

export const editing = {
  undo: {
    get label() {
      return `Undo ${undoable.value ?? ""}`.trim();
    },
    icon: icons.Undo2,
    keys: ["Mod+Z"],
    enabled: () => undoable.value !== undefined,
    run: () => travel("undo"),
  },
  redo: {
    get label() {
      return `Redo ${redoable.value ?? ""}`.trim();
    },
    icon: icons.Redo2,
    keys: ["Mod+Shift+Z", "Mod+Y"],
    enabled: () => redoable.value !== undefined,
    run: () => travel("redo"),
  },
  paste: { ...looks("Paste", icons.ClipboardPaste, "Mod+V"), nativeKeys: true, run: pasteFromClipboard },
  fill: opening(looks("Random fill", icons.Dices, "D"), dialogs.fill),
  clear: { ...looks("Clear the universe", icons.Trash2, "N"), run: () => travel("clear") },
} satisfies Record<string, Command>;

export const selecting = {
  all: doing(looks("Select all", undefined, "Mod+A"), "selectAll"),
  cut: onSelection({ ...looks("Cut", icons.Scissors, "Mod+X"), run: cut }),
  copy: {
    ...looks("Copy", icons.Copy, "Mod+C"),
    // Text that is selected on the page is the browser's to copy.
    enabled: () => hasSelection.value === true && getSelection()?.type !== "Range",
    run: copy,
  },
  clockwise: turnCommand("clockwise", looks("Rotate right", icons.RotateCwSquare, "T")),
  anticlockwise: turnCommand("anticlockwise", looks("Rotate left", icons.RotateCcwSquare, "Shift+T")),
  flipX: turnCommand("flipX", looks("Flip left to right", icons.FlipVertical2, "X")),
  flipY: turnCommand("flipY", looks("Flip top to bottom", icons.FlipHorizontal2, "Y")),
  inside: onSelection(doing(looks("Clear inside", icons.SquareX, "Delete", "Backspace"), "clearInside")),
  outside: onSelection(doing(looks("Clear outside", icons.Crop, "Shift+Delete", "Shift+Backspace"), "clearOutside")),
  escape: {
    ...looks("Cancel or deselect", icons.X, "Escape"),
    run: () => (status.value?.progress !== undefined && !playing.value ? pause() : act("escape")),
  },
} satisfies Record<string, Command>;

export const viewing = {
  zoomIn: { ...looks("Zoom in", icons.Plus, "+", "="), run: () => zoom(2) },
  zoomOut: { ...looks("Zoom out", icons.Minus, "-"), run: () => zoom(0.5) },
  fit: doing(looks("Fit", icons.Maximize, "F"), "fit"),
  autoFit: trackCommand("fit", looks("Auto-fit", icons.Expand, "Shift+F")),
  follow: trackCommand("follow", looks("Follow", icons.LocateFixed, "O")),
  gridLines: {
    ...looks("Grid lines", undefined, "#"),
    run: () => changeSettings({ gridLines: !settings.value.gridLines }),
  },
  theme: {
    ...looks("Next theme", undefined, "C"),
    run: () => changeSettings({ theme: THEME_CHOICES[THEME_CHOICES.indexOf(settings.value.theme) + 1] ?? "system" }),
  },
} satisfies Record<string, Command>;

async function savePicture(): Promise<void> {
  const picture = await snapshot();
  if (!picture) throw new Error("the browser could not make the picture");
  download(await fileName("png"), picture, "image/png");
}

async function identify(): Promise<void> {
  panel.show("analysis");
  await (await import("./state/identify")).identify();
}

export const filing = {
  open: { ...looks("Open a file", icons.FolderOpen, "Mod+O"), run: chooseFiles },
  save: opening(looks("Save a file", icons.Download, "Mod+S"), dialogs.save),
  // The dialog starts on the selection, which may have been made since the last frame.
  gif: { ...looks("Make a GIF", icons.Film, "Shift+G"), run: () => settled().then(() => openDialog(dialogs.gif)) },
  picture: { ...looks("PNG of the view", icons.Image, "Shift+P"), run: savePicture },
  share: opening(looks("Share a link", icons.Link, "Shift+L"), dialogs.share),
  identify: { ...looks("Identify", icons.ScanSearch, "I"), run: identify },
} satisfies Record<string, Command>;

function arrows(label: string, modifier: string, steps: number): Command {
  const run = (keys = "") => {
    const [x, y] = ARROWS[keys.replace(modifier, "")] ?? [0, 0];
    act({ arrow: { x: x * steps, y: y * steps } });
  };
  return { label, keys: Object.keys(ARROWS).map((key) => modifier + key), run };
}

function enter(): void {
  act({ enter: { tool: tool.value === "hand" ? "select" : tool.value, state: inkState.value } });
}

export const place: Command = { ...looks("Place", icons.Check, "Enter"), run: enter };

const withoutMouse: Command[] = [
  { ...place, label: "Show a pointer, then use the tool" },
  arrows("Pan, or move the pointer", "", 1),
  arrows("Further", "Shift+", LEAP),
];

export const COMMANDS: CommandGroup[] = [
  { title: "Run", commands: [...Object.values(running), ...speedCommands(speeds)] },
  { title: "Tools", commands: tools },
  { title: "Edit", commands: Object.values(editing) },
  { title: "Selection", commands: Object.values(selecting) },
  { title: "View", commands: Object.values(viewing) },
  { title: "Pattern", commands: Object.values(filing) },
  { title: "Without a mouse", commands: withoutMouse },
];
