import type { ReadonlySignal } from "@preact/signals";
import { createContext } from "preact";
import type { EngineClient } from "../state/engine";
import type { Theme } from "../viewer/themes";

/** What a card needs to draw its pattern. Cards are in most tabs and some dialogs, so this is not passed by hand. */
export const PreviewContext = createContext<{ engine: EngineClient; theme: ReadonlySignal<Theme> } | undefined>(
  undefined,
);
