import { signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { perform } from "./notices";

/** Something that the user can do. Its button, tooltip, shortcut and line in the `?` sheet all come from here. */
export interface Command {
  label: string;
  icon?: LucideIcon;
  /** Such as "Space", "F", "Shift+F", "Mod+Z", "ArrowLeft" or "?". Mod is Ctrl, or ⌘ on a Mac. */
  keys?: string[];
  /** Lets the keys work while a text field has the focus. */
  whileTyping?: boolean;
  /** The browser handles the keys itself, as for Mod+V; they are only listed. */
  nativeKeys?: boolean;
  /** Gets the keys that were pressed, if any. A rejected promise or a thrown error becomes a notice. */
  run(keys?: string): unknown;
  /** These two may read signals. */
  enabled?(): boolean;
  active?(): boolean;
}

export interface CommandGroup {
  title: string;
  commands: Command[];
}

/** Where each arrow key points. */
export const ARROWS: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const IS_MAC = /Mac|iPhone|iPad/.test(navigator.platform);
const KEY_LABELS: Record<string, string> = {
  Mod: IS_MAC ? "⌘" : "Ctrl",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};
/** Keys that a focused control needs for itself. */
const CONTROL_KEYS: [selector: string, keys: RegExp][] = [
  ["button, summary, input, select", /^(Space|Enter)$/],
  ["a", /^Enter$/],
  ["input, select, .panel *", /^(Arrow|Home|End|Page)/],
  ["select", /^.$/],
];

export const commandGroups = signal<CommandGroup[]>([]);

/** Binds the commands' keys while the calling component is shown. Pass a constant. */
export function useCommands(groups: CommandGroup[]): void {
  useLayoutEffect(() => {
    commandGroups.value = [...commandGroups.peek(), ...groups];
    return () => {
      commandGroups.value = commandGroups.peek().filter((group) => !groups.includes(group));
    };
  }, [groups]);
}

/** A shortcut as it is printed on keys. */
export function keyLabel(keys: string): string {
  return keys.replace(/[A-Za-z]+/g, (name) => KEY_LABELS[name] ?? name);
}

/** Whether an event belongs to a text field or a dialog, and so not to the game. */
export function isTyping(event: Event): boolean {
  const [target] = event.composedPath();
  if (document.querySelector("dialog[open]")) return true;
  const textField = "textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])";
  return target instanceof HTMLElement && (target.isContentEditable || target.matches(textField));
}

function keysOf(event: KeyboardEvent): string {
  const key = event.key === " " ? "Space" : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  // Which symbols need Shift or AltGr depends on the keyboard's layout.
  const isSymbol = key.length === 1 && !/[A-Z]/.test(key);
  if (event.getModifierState("AltGraph")) return key;
  const held = [
    (event.ctrlKey || event.metaKey) && "Mod",
    event.altKey && "Alt",
    event.shiftKey && !isSymbol && "Shift",
  ];
  return [...held.filter(Boolean), key].join("+");
}

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !event.key) return;
  const keys = keysOf(event);
  const [target] = event.composedPath();
  const taken =
    isTyping(event) ||
    CONTROL_KEYS.some(([selector, own]) => own.test(keys) && target instanceof Element && target.matches(selector));
  const command = commandGroups.value
    .flatMap((group) => group.commands)
    .find((each) => each.keys?.includes(keys) && (each.whileTyping || !taken) && (each.enabled?.() ?? true));
  if (!command || command.nativeKeys) return;
  event.preventDefault();
  void perform(() => command.run(keys));
});

// After a click, Space should play rather than press that button again. The keyboard's own focus is left alone.
addEventListener("click", (event) => {
  const focused = document.activeElement;
  const isButton = focused instanceof HTMLElement && focused.matches("button, a") && !focused.closest("dialog");
  if (event.detail > 0 && isButton) focused.blur();
});
