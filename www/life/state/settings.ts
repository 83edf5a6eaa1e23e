import { computed, signal } from "@preact/signals";
import { flag, oneOf, record, whole } from "../../shell/data/shape";
import { Slot } from "../../shell/data/storage";
import { prefersDark } from "../../shell/environment";
import { THEMES, type Theme, type ThemeId } from "../themes";

export const THEME_CHOICES = ["system", ...(Object.keys(THEMES) as ThemeId[])] as const;

export type ThemeChoice = (typeof THEME_CHOICES)[number];

interface Settings {
  theme: ThemeChoice;
  gridLines: boolean;
  /** The engine's budget in MiB. */
  memory: number;
}

const slot = new Slot<Settings>({
  key: "life-settings",
  noun: "Life work",
  version: 1,
  parse: record({ theme: oneOf(THEME_CHOICES), gridLines: flag, memory: whole(1, 4095) }),
});

export const settings = signal<Settings>({ theme: "system", gridLines: true, memory: 2048 });

export function resolveTheme(choice: ThemeChoice): ThemeId {
  return choice !== "system" ? choice : prefersDark.value ? "night" : "paper";
}

export const theme = computed<Theme>(() => THEMES[resolveTheme(settings.value.theme)]);

export async function loadSettings(): Promise<void> {
  settings.value = (await slot.load()) ?? settings.value;
}

export function changeSettings(changes: Partial<Settings>): void {
  settings.value = { ...settings.value, ...changes };
  void slot.update(() => settings.value);
}
