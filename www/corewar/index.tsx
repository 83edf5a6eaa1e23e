import "./corewar.css";
import "./arena/arena.css";
import "./tabs/index.css";
import { useEffect } from "preact/hooks";
import { IconButton } from "../shell/controls/buttons";
import { FileReceiver } from "../shell/files";
import { usePaste } from "../shell/paste";
import { Workspace } from "../shell/workspace";
import { Arena } from "./arena/arena";
import { Outcome } from "./arena/outcome";
import { Scoreboard } from "./arena/scoreboard";
import { Readouts } from "./bars/readouts";
import { Tools } from "./bars/tools";
import { Transport } from "./bars/transport";
import * as commands from "./commands";
import { openFiles, openPasted } from "./state/opening";
import { pause } from "./state/playback";
import { openSession } from "./state/session";
import { panel } from "./state/ui";

void openSession();

export default function Corewar() {
  usePaste(openPasted, openFiles);
  useEffect(() => pause, []);
  return (
    <Workspace
      commands={commands.COMMANDS}
      panel={panel}
      readouts={<Readouts />}
      actions={
        <>
          <IconButton command={commands.open} />
          <IconButton command={commands.exportGif} testId="export-gif" />
          <IconButton command={commands.share} />
        </>
      }
      tools={<Tools />}
      transport={<Transport />}
    >
      <div class="battlefield">
        <Scoreboard />
        <Arena />
        <Outcome />
      </div>
      <FileReceiver hint="Drop champions (.s or .cor), or your VM's log" multiple onFiles={openFiles} />
    </Workspace>
  );
}
