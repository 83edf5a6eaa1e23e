import "./life.css";
import { useEffect } from "preact/hooks";
import { isTyping, perform } from "../shell/commands";
import { IconButton } from "../shell/controls";
import { FileReceiver } from "../shell/files";
import { lazy } from "../shell/lazy";
import { Workspace } from "../shell/workspace";
import { Readouts } from "./bars/readouts";
import { Tools } from "./bars/tools";
import { Transport } from "./bars/transport";
import { Canvas } from "./canvas/canvas";
import { COMMANDS, filing } from "./commands";
import { openFiles, paste } from "./documents";
import { pause } from "./engine";
import { hasStarted, start } from "./lifecycle";
import "./population";
import { type DialogName, dialog, panel } from "./ui";

const DIALOGS = {
  save: lazy(() => import("./dialogs/save")),
  gif: lazy(() => import("./dialogs/gif")),
  share: lazy(() => import("./dialogs/share")),
  goTo: lazy(() => import("./dialogs/go-to")),
  fill: lazy(() => import("./dialogs/fill")),
} satisfies Record<DialogName, unknown>;

function OpenDialog() {
  const Shown = dialog.value && DIALOGS[dialog.value];
  return Shown ? <Shown /> : null;
}

function onPaste(event: ClipboardEvent): void {
  if (isTyping(event) || !event.clipboardData) return;
  const [text, files] = [event.clipboardData.getData("text/plain"), [...event.clipboardData.files]];
  event.preventDefault();
  const run = async () => {
    await start();
    if (files.length > 0) await openFiles(files);
    else if (text) await paste(text);
  };
  void perform({ run });
}

export default function Life() {
  useEffect(() => {
    void perform({ run: start });
    addEventListener("paste", onPaste);
    return () => {
      removeEventListener("paste", onPaste);
      dialog.value = undefined;
      pause();
    };
  }, []);
  // The controls wait for the first pattern, so that nothing that the user does can be overtaken by it.
  const isReady = hasStarted.value;
  const actions = (
    <>
      <IconButton command={filing.open} />
      <IconButton command={filing.save} />
      <IconButton command={filing.gif} testId="export-gif" />
      <IconButton command={filing.share} />
    </>
  );
  return (
    <Workspace
      commands={COMMANDS}
      panel={panel}
      readouts={isReady && <Readouts />}
      actions={isReady && actions}
      tools={isReady && <Tools />}
      transport={isReady && <Transport />}
    >
      <Canvas />
      {isReady && <FileReceiver hint="Drop a pattern to open it" onFiles={openFiles} />}
      <OpenDialog />
    </Workspace>
  );
}
