import {
  ArrowDownToDot,
  ArrowUpFromDot,
  BookmarkPlus,
  ChevronsRight,
  CircleDot,
  Eye,
  Film,
  FolderOpen,
  Gauge,
  Link,
  RotateCcw,
  Scan,
  StepBack,
  StepForward,
  Target,
  ZoomIn,
  ZoomOut,
} from "lucide-preact";
import type { Breakpoint } from "#wasm/corewar-page";
import { ARROWS, type Command } from "../shell/commands";
import { playCommand } from "../shell/controls/transport";
import { chooseFiles } from "../shell/files";
import { CELLS, SIDE } from "./state/camera";
import type { Explainer } from "./state/explainer";
import type { Inspector } from "./state/inspector";
import type { Playback } from "./state/playback";
import type { Roster } from "./state/roster";
import type { Shelf } from "./state/shelf";

const ZOOM_STEP = 1.5;

export function battleCommands(playback: Playback, openCycleDialog: () => void) {
  const step = (cycles: number) => () => playback.jump({ step: cycles });
  const rematch = () => {
    playback.jump({ seek: 0 });
    playback.play("paced");
  };
  return {
    playOrPause: playCommand(
      () => playback.playing.value !== undefined,
      () => playback.play("paced"),
      () => playback.pause(),
    ),
    rematch: { label: "Play from the start", keys: ["Mod+Enter"], whileTyping: true, run: rematch },
    step: { label: "Step a cycle", icon: StepForward, keys: ["."], run: step(1) },
    stepBack: { label: "Step a cycle back", icon: StepBack, keys: [","], run: step(-1) },
    runToEnd: { label: "Run to the end", icon: ChevronsRight, keys: ["E"], run: () => playback.play("rushing") },
    reset: { label: "Back to the start", icon: RotateCcw, keys: ["R"], run: () => playback.jump({ seek: 0 }) },
    goToCycle: { label: "Go to a cycle", icon: Target, keys: ["G"], run: openCycleDialog },
  } satisfies Record<string, Command>;
}

export function debugCommands(roster: Roster, playback: Playback, inspector: Inspector) {
  const { cell, process } = inspector;
  /** With no process chosen yet, follows the newest of the player being edited. */
  const stepProcess = (isForward: boolean) => async () => {
    const seat = (inspector.edited.value?.seat ?? 0) + 1;
    process.value ??= (await roster.worker.query((api) => api.processes(0, 1, seat)))[0]?.number ?? seat;
    playback.jump(isForward ? { nextInstruction: process.value } : { previousInstruction: process.value });
  };
  const hasCell = () => cell.value !== undefined;
  const stops = () => roster.state.value?.setup.stops;
  const toggle = (at: Breakpoint) => roster.send({ kind: "setBreakpoint", at, isSet: undefined });
  return {
    nextInstruction: { label: "Step an instruction", icon: ArrowDownToDot, keys: ["N"], run: stepProcess(true) },
    previousInstruction: {
      label: "Step an instruction back",
      icon: ArrowUpFromDot,
      keys: ["Shift+N"],
      run: stepProcess(false),
    },
    chooseCell: {
      label: "Choose a cell",
      keys: Object.keys(ARROWS),
      run(key = "") {
        const [x, y] = ARROWS[key] ?? [0, 0];
        inspector.inspect(cell.value === undefined ? 0 : (cell.value + CELLS + x + y * SIDE) % CELLS);
      },
    },
    followOccupant: {
      label: "Follow the process on the cell",
      keys: ["P"],
      enabled: hasCell,
      run: () => inspector.pick(cell.value ?? 0),
    },
    breakAtCell: {
      label: "Break here",
      icon: CircleDot,
      keys: ["B"],
      enabled: hasCell,
      active: () => stops()?.addresses.includes(cell.value ?? -1) ?? false,
      run: () => toggle({ address: cell.value ?? 0 }),
    },
    watchCell: {
      label: "Watch writes",
      icon: Eye,
      keys: ["W"],
      enabled: hasCell,
      active: () => stops()?.watches.some(({ first, last }) => first === cell.value && last === first) ?? false,
      run: () => toggle({ watch: { first: cell.value ?? 0, last: cell.value ?? 0 } }),
    },
    deselect: {
      label: "Choose nothing",
      keys: ["Escape"],
      enabled: () => hasCell() || process.value !== undefined,
      run() {
        cell.value = undefined;
        process.value = undefined;
      },
    },
  } satisfies Record<string, Command>;
}

export function editorCommands(inspector: Inspector, { showsProfile }: Explainer, shelf: Shelf) {
  const edited = () => inspector.edited.value?.id ?? 0;
  return {
    saveToShelf: {
      label: "Save to the shelf",
      icon: BookmarkPlus,
      keys: ["Mod+S"],
      whileTyping: true,
      run: () => shelf.save(edited),
    },
    profile: {
      label: "Show the profile in the margin",
      icon: Gauge,
      keys: ["Shift+P"],
      active: () => showsProfile.value,
      run() {
        showsProfile.value = !showsProfile.value;
        inspector.showSource(edited());
      },
    },
    // The editor handles this key. The command only puts it in the list of shortcuts.
    breakOnLine: { label: "Break on the line", keys: ["F9"], nativeKeys: true, run: () => {} },
  } satisfies Record<string, Command>;
}

export function viewCommands(inspector: Inspector) {
  const zoom = (factor: number) => () => inspector.moveCamera((camera) => camera.zoom(factor));
  return {
    zoomIn: { label: "Zoom in", icon: ZoomIn, keys: ["+", "="], run: zoom(ZOOM_STEP) },
    zoomOut: { label: "Zoom out", icon: ZoomOut, keys: ["-"], run: zoom(1 / ZOOM_STEP) },
    fit: { label: "Fit", icon: Scan, keys: ["F"], run: () => inspector.moveCamera((camera) => camera.fit()) },
  } satisfies Record<string, Command>;
}

export function fileCommands(openGifDialog: () => void, openShareDialog: () => void) {
  return {
    open: { label: "Open champions", icon: FolderOpen, keys: ["Mod+O"], whileTyping: true, run: chooseFiles },
    paste: { label: "Paste a champion", keys: ["Mod+V"], nativeKeys: true, run: () => {} },
    exportGif: { label: "Make a GIF", icon: Film, keys: ["Shift+G"], run: openGifDialog },
    share: { label: "Share a link", icon: Link, keys: ["Shift+L"], run: openShareDialog },
  } satisfies Record<string, Command>;
}

export type BattleCommands = ReturnType<typeof battleCommands>;
export type DebugCommands = ReturnType<typeof debugCommands>;
export type EditorCommands = ReturnType<typeof editorCommands>;
export type ViewCommands = ReturnType<typeof viewCommands>;
