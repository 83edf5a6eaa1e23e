import type { Preference } from "../shell/data/preference";
import type { BattleCommands, DebugCommands, EditorCommands, ViewCommands } from "./commands";
import type { BattleDocument } from "./state/battle-document";
import type { Contests } from "./state/contests";
import type { Explainer } from "./state/explainer";
import type { Inspector } from "./state/inspector";
import type { LogCheck } from "./state/log-check";
import type { Playback } from "./state/playback";
import type { Roster } from "./state/roster";
import type { Shelf } from "./state/shelf";

/** The type that goes with each part's name. No object has them all: `index.tsx` hands a view only those that it names. */
interface PartTypes {
  battle: BattleDocument;
  contests: Contests;
  explainer: Explainer;
  inspector: Inspector;
  logCheck: LogCheck;
  looks: Preference<{ marksOwners: boolean }>;
  playback: Playback;
  roster: Roster;
  shelf: Shelf;
  debug: DebugCommands;
  edit: EditorCommands;
  play: BattleCommands;
  zoom: ViewCommands;
}

/** The props of a view that uses these parts of the page. */
export type Parts<Name extends keyof PartTypes> = Pick<PartTypes, Name>;
