import "./corewar.css";
import "./panels/code.css";
import "./panels/panels.css";
import { useEffect } from "preact/hooks";
import { isTyping } from "../shell/commands";
import { Divider, IconButton } from "../shell/controls";
import { FileReceiver } from "../shell/files";
import { lazy } from "../shell/lazy";
import { Workspace } from "../shell/workspace";
import { Arena } from "./arena/arena";
import * as commands from "./commands";
import { Figures, Outcome, Scoreboard } from "./figures";
import { panel } from "./panel";
import { openFiles, openPasted } from "./state/opening";
import { pause } from "./state/playback";
import { createLink, downloadSources, openSession } from "./state/session";
import { Transport } from "./transport";

const CycleDialog = lazy(() => import("./dialogs/cycle"));
const GifDialog = lazy(() => import("./dialogs/gif"));
const ShareDialog = lazy(() => import("../shell/share-dialog"));

void openSession();

/** Text pasted outside an editor is another player. */
function paste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain");
  if (isTyping(event) || !text?.trim()) return;
  event.preventDefault();
  void openPasted(text);
}

function Dialogs() {
  const close = () => (commands.dialog.value = undefined);
  const description = "The link opens these champions, under these rules, at this cycle.";
  switch (commands.dialog.value) {
    case "cycle":
      return <CycleDialog onClose={close} />;
    case "gif":
      return <GifDialog onClose={close} />;
    case "share":
      return (
        <ShareDialog description={description} createLink={createLink} saveFile={downloadSources} onClose={close} />
      );
    default:
      return null;
  }
}

export default function Corewar() {
  useEffect(() => {
    addEventListener("paste", paste);
    return () => {
      removeEventListener("paste", paste);
      pause();
    };
  }, []);
  return (
    <Workspace
      commands={commands.COMMANDS}
      panel={panel}
      readouts={<Figures />}
      actions={
        <>
          <IconButton command={commands.open} />
          <IconButton command={commands.exportGif} testId="export-gif" />
          <IconButton command={commands.share} />
        </>
      }
      tools={
        <>
          <IconButton command={commands.zoomIn} />
          <IconButton command={commands.zoomOut} />
          <IconButton command={commands.fit} />
          <Divider />
          <IconButton command={commands.previousInstruction} />
          <IconButton command={commands.nextInstruction} />
          <IconButton command={commands.goToCycle} />
        </>
      }
      transport={<Transport />}
    >
      <div class="battlefield">
        <Scoreboard />
        <Arena />
        <Outcome />
      </div>
      <FileReceiver hint="Drop champions (.s or .cor), or your VM's log" multiple onFiles={openFiles} />
      <Dialogs />
    </Workspace>
  );
}
