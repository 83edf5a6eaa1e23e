// What the page has open or in hand, apart from the universe.
import { signal } from "@preact/signals";
import type { Tool } from "zeroplayer";
import { lazy } from "../../shell/lazy";
import { Panel } from "../../shell/panel";

/** The hand only moves the camera, so the workbench does not know it. */
export const tool = signal<Tool | "hand">("pencil");
/** The state that the tools draw. */
export const inkState = signal(1);

export const dialogs = {
  save: lazy(() => import("../dialogs/save")),
  gif: lazy(() => import("../dialogs/gif")),
  share: lazy(() => import("../dialogs/share")),
  goTo: lazy(() => import("../dialogs/go-to")),
  fill: lazy(() => import("../dialogs/fill")),
};

export const panel = new Panel([
  { id: "pattern", label: "Pattern", content: lazy(() => import("../tabs/pattern")) },
  { id: "library", label: "Library", content: lazy(() => import("../tabs/library")) },
  { id: "analysis", label: "Analyse", content: lazy(() => import("../tabs/analysis")) },
  { id: "view", label: "View", content: lazy(() => import("../tabs/view")) },
]);
