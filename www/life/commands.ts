import * as icons from "lucide-preact";
import type { ComponentType } from "preact";
import type { Edit, PasteMode, Tracking, Turn } from "#wasm/life-page";
import { ARROWS, type Command, type CommandGroup } from "../shell/commands";
import { playCommand, speedCommands } from "../shell/controls/transport";
import { openDialog } from "../shell/dialogs/opened";
import { chooseFiles, download } from "../shell/files";
import { dialogs } from "./dialogs";
import { brief } from "./numbers";
import type { LifeSession, PageTool } from "./session/session";
import { THEME_CHOICES } from "./session/settings";

/** How many times further an arrow key goes with Shift. */
const SHIFT_STEPS = 8;

export const PASTE_MODES = { or: "Or", xor: "Xor", and: "And", copy: "Copy" } satisfies Record<PasteMode, string>;

type Button = Pick<Command, "label" | "icon" | "keys">;

const button = (label: string, icon: Command["icon"], ...keys: string[]): Button => ({ label, icon, keys });
const opening = (looks: Button, dialog: ComponentType): Command => ({ ...looks, run: () => openDialog(dialog) });

function runCommands(life: LifeSession) {
  const isPastStart = life.watch((now) => now.destination !== now.start);
  const reset = async () => {
    await life.seek("reset");
    const { resetTo, destination, start, editPositions } = await life.settled();
    const action = { label: "Go further back", run: reset };
    const extras = { topic: "reset", action: resetTo === undefined ? undefined : action };
    if (destination !== start)
      life.notices.notify("info", `Back at your edit in generation ${brief(destination)}.`, extras);
    else if (editPositions.length > 0)
      life.notices.notify("info", "Your later edits are still on the timeline.", extras);
    else life.notices.withdraw("reset");
  };
  return {
    play: playCommand(
      () => life.playing.value,
      () => life.play(),
      () => life.pause(),
    ),
    step: { ...button("Step", icons.StepForward, "."), run: () => life.seek({ step: "1" }) },
    stride: {
      ...button("Step at this speed", undefined, ">"),
      run: () => life.seek({ step: `${life.pace.speeds.chosen.stride ?? 1}` }),
    },
    back: {
      ...button("Step back", icons.StepBack, ","),
      enabled: () => isPastStart.value === true,
      run: () => life.seek("stepBack"),
    },
    reset: { ...button("Reset", icons.RotateCcw, "R"), run: reset },
    goTo: opening(button("Go to generation", icons.FastForward, "G"), dialogs.goTo),
  } satisfies Record<string, Command>;
}

function toolCommands(life: LifeSession) {
  const tool = (id: PageTool, looks: Button): Command => ({
    ...looks,
    active: () => life.tool.value === id,
    run: () => (life.tool.value = id),
  });
  return {
    pencil: tool("pencil", button("Pencil", icons.Pencil, "P")),
    eraser: tool("eraser", button("Eraser", icons.Eraser, "E")),
    line: tool("line", button("Line", icons.Slash, "L")),
    rectangle: tool("rectangle", button("Rectangle", icons.Square, "B")),
    select: tool("select", button("Select", icons.SquareDashed, "S")),
    hand: tool("hand", button("Pan", icons.Hand, "H")),
    flood: tool("flood", button("Flood fill", icons.PaintBucket, "U")),
    picker: tool("picker", button("Pick a state", icons.Pipette, "K")),
  } satisfies Record<string, Command>;
}

function editCommands(life: LifeSession) {
  const history = (verb: "Undo" | "Redo", icon: Command["icon"], ...keys: string[]): Command => {
    const change = life.watchEditor((now) => (verb === "Undo" ? now.undo : now.redo));
    return {
      get label() {
        return `${verb} ${change.value ?? ""}`.trim();
      },
      icon,
      keys,
      enabled: () => change.value !== undefined,
      run: () => life.documents.undo(verb === "Redo"),
    };
  };
  const isPastZero = life.watch((now) => now.generation !== "0");
  return {
    undo: history("Undo", icons.Undo2, "Mod+Z"),
    redo: history("Redo", icons.Redo2, "Mod+Shift+Z", "Mod+Y"),
    paste: {
      ...button("Paste", icons.ClipboardPaste, "Mod+V"),
      nativeKeys: true,
      run: () => life.clipboard.pasteFromSystem(),
    },
    fill: opening(button("Random fill", icons.Dices, "D"), dialogs.fill),
    clear: { ...button("Clear the universe", icons.Trash2, "N"), run: () => life.documents.clear() },
    renumber: {
      ...button("Make this generation 0", icons.Flag, "Shift+R"),
      enabled: () => isPastZero.value === true,
      run: () => life.edit("makeGenerationZero"),
    },
  } satisfies Record<string, Command>;
}

function selectionCommands(life: LifeSession) {
  const hasCells = life.watchEditor((now) => Boolean(now.selection ?? now.floating));
  const doing = (looks: Button, edit: Edit): Command => ({ ...looks, run: () => life.edit(edit) });
  const onSelection = (command: Command): Command => ({ ...command, enabled: () => life.hasSelection.value === true });
  const onCells = (looks: Button, edit: Edit): Command => ({
    ...doing(looks, edit),
    enabled: () => hasCells.value === true,
  });
  const turn = (turn: Turn, looks: Button) => onCells(looks, { turn });
  const nextMode = async () => {
    await life.settled();
    const modes = Object.keys(PASTE_MODES) as PasteMode[];
    life.edit({ pasteMode: modes[modes.indexOf(life.editor.peek()?.pasteMode ?? "or") + 1] ?? "or" });
  };
  const isGoingTo = () => life.status.peek()?.progress !== undefined && !life.playing.peek();
  return {
    all: doing(button("Select all", undefined, "Mod+A"), "selectAll"),
    cut: onSelection({ ...button("Cut", icons.Scissors, "Mod+X"), run: () => life.clipboard.copy(true) }),
    copy: {
      ...button("Copy", icons.Copy, "Mod+C"),
      // Text that is selected on the page is the browser's to copy.
      enabled: () => life.hasSelection.value === true && getSelection()?.type !== "Range",
      run: () => life.clipboard.copy(false),
    },
    clockwise: turn("clockwise", button("Rotate right", icons.RotateCwSquare, "T")),
    anticlockwise: turn("anticlockwise", button("Rotate left", icons.RotateCcwSquare, "Shift+T")),
    flipX: turn("flipX", button("Flip left to right", icons.FlipVertical2, "X")),
    flipY: turn("flipY", button("Flip top to bottom", icons.FlipHorizontal2, "Y")),
    stepInside: onCells(button("Step these cells", icons.ChevronRight, "J"), { stepInside: { back: false } }),
    stepInsideBack: onCells(button("Step these cells back", icons.ChevronLeft, "Shift+J"), {
      stepInside: { back: true },
    }),
    stepOutside: onSelection(doing(button("Step all but these", icons.ChevronsRight, "W"), "stepOutside")),
    shrink: onSelection(doing(button("Shrink to its cells", icons.Shrink, "Shift+S"), "shrink")),
    keep: onSelection(opening(button("Keep as a stamp", icons.Stamp, "Shift+K"), dialogs.stamp)),
    label: onSelection(opening(button("Label it", icons.Tag, "A"), dialogs.label)),
    pasteMode: { ...button("Next paste mode", undefined, "M"), run: nextMode },
    inside: onSelection(doing(button("Clear inside", icons.SquareX, "Delete", "Backspace"), "clearInside")),
    outside: onSelection(doing(button("Clear outside", icons.Crop, "Shift+Delete", "Shift+Backspace"), "clearOutside")),
    escape: {
      ...button("Cancel or deselect", icons.X, "Escape"),
      run: () => (isGoingTo() ? life.pause() : life.edit("escape")),
    },
  } satisfies Record<string, Command>;
}

function viewCommands(life: LifeSession) {
  const { settings } = life;
  const tracking = life.watch((now) => now.tracking);
  const track = (mode: Tracking, looks: Button): Command => {
    const active = () => tracking.value === mode;
    return { ...looks, active, run: () => life.act({ track: active() ? "off" : mode }) };
  };
  const nextTheme = () => THEME_CHOICES[THEME_CHOICES.indexOf(settings.value.peek().theme) + 1] ?? "system";
  return {
    zoomIn: { ...button("Zoom in", icons.Plus, "+", "="), run: () => life.zoom(2) },
    zoomOut: { ...button("Zoom out", icons.Minus, "-"), run: () => life.zoom(0.5) },
    fit: { ...button("Fit", icons.Maximize, "F"), run: () => life.act("fit") },
    autoFit: track("fit", button("Auto-fit", icons.Expand, "Shift+F")),
    follow: track("follow", button("Follow", icons.LocateFixed, "O")),
    gridLines: {
      ...button("Grid lines", undefined, "#"),
      run: () => settings.change({ gridLines: !settings.value.peek().gridLines }),
    },
    lesson: { ...button("Learn the rules", icons.GraduationCap), run: () => (life.lessonStep.value = 0) },
    theme: { ...button("Next theme", undefined, "C"), run: () => settings.change({ theme: nextTheme() }) },
  } satisfies Record<string, Command>;
}

function fileCommands(life: LifeSession) {
  const savePicture = async () => {
    const name = await life.opening.fileName("png");
    const picture = await life.screen.snapshot();
    if (!picture) throw new Error("the browser could not make the picture");
    download(name, picture, "image/png");
  };
  const identify = () => {
    life.panel.show("analysis");
    return life.identification.start();
  };
  return {
    open: { ...button("Open a file", icons.FolderOpen, "Mod+O"), run: chooseFiles },
    save: opening(button("Save a file", icons.Download, "Mod+S"), dialogs.save),
    // The dialog starts on the selection, which may have been made since the last frame.
    gif: {
      ...button("Make a GIF", icons.Film, "Shift+G"),
      run: () => life.settled().then(() => openDialog(dialogs.gif)),
    },
    picture: { ...button("PNG of the view", icons.Image, "Shift+P"), run: savePicture },
    share: opening(button("Share a link", icons.Link, "Shift+L"), dialogs.share),
    identify: { ...button("Identify", icons.ScanSearch, "I"), run: identify },
  } satisfies Record<string, Command>;
}

function keyboardCommands(life: LifeSession) {
  const arrows = (label: string, modifier: string, steps: number): Command => {
    const run = (keys = "") => {
      const [x, y] = ARROWS[keys.replace(modifier, "")] ?? [0, 0];
      life.edit({ arrow: { x: x * steps, y: y * steps } });
    };
    return { label, keys: Object.keys(ARROWS).map((key) => modifier + key), run };
  };
  const enter = () => {
    const [tool, now] = [life.tool.peek(), life.editor.peek()];
    if (tool === "picker" && now?.keyboard && !now.floating) return life.pickState();
    return life.edit({
      enter: { tool: tool === "hand" || tool === "picker" ? "select" : tool, state: life.drawnState.peek() },
    });
  };
  return {
    enter: { ...button("Show a pointer, then use the tool", icons.Check, "Enter"), run: enter },
    arrows: arrows("Move the pointer, the selection or the view", "", 1),
    further: arrows("Further", "Shift+", SHIFT_STEPS),
  } satisfies Record<string, Command>;
}

export function createCommands(life: LifeSession) {
  const [running, tools, editing] = [runCommands(life), toolCommands(life), editCommands(life)];
  const [selecting, viewing, filing] = [selectionCommands(life), viewCommands(life), fileCommands(life)];
  const keyboard = keyboardCommands(life);
  // A key may come before the frame that would enable it, as Ctrl+Z does straight after a stroke.
  const hopeful = (command: Command): Command =>
    Object.assign(Object.create(command), { enabled: () => life.isBehind || (command.enabled?.() ?? true) });
  const groups: CommandGroup[] = [
    { title: "Run", commands: [...Object.values(running).map(hopeful), ...speedCommands(life.pace.speeds)] },
    { title: "Tools", commands: Object.values(tools) },
    { title: "Edit", commands: Object.values(editing).map(hopeful) },
    { title: "Selection", commands: Object.values(selecting).map(hopeful) },
    { title: "View", commands: Object.values(viewing) },
    { title: "Pattern", commands: Object.values(filing) },
    { title: "Without a mouse", commands: Object.values(keyboard) },
  ];
  return { running, tools, editing, selecting, viewing, filing, keyboard, groups };
}

export type Commands = ReturnType<typeof createCommands>;
