import "./life.css";
import { useEffect } from "preact/hooks";
import { IconButton } from "../shell/controls/buttons";
import { FileReceiver } from "../shell/files";
import { perform } from "../shell/notices";
import { usePaste } from "../shell/paste";
import { Workspace } from "../shell/workspace";
import { Readouts } from "./bars/readouts";
import { Tools } from "./bars/tools";
import { Transport } from "./bars/transport";
import { Canvas } from "./canvas/canvas";
import { COMMANDS, filing } from "./commands";
import { paste } from "./state/clipboard";
import { openFiles } from "./state/documents";
import { pause } from "./state/engine";
import { hasStarted, start } from "./state/session";
import { panel } from "./state/ui";
import "./state/population";

// A paste may come before the first pattern has.
const pasteText = (text: string) => start().then(() => paste(text));
const pasteFiles = (files: File[]) => start().then(() => openFiles(files));

export default function Life() {
  usePaste(pasteText, pasteFiles);
  useEffect(() => {
    void perform(start);
    return () => pause();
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
    </Workspace>
  );
}
