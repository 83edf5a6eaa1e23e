import type { Command } from "../../shell/commands";
import { IconButton } from "../../shell/controls/buttons";
import { Divider } from "../../shell/controls/parts";
import type { DebugCommands, ViewCommands } from "../commands";

export function Tools({ zoom, debug, goToCycle }: { zoom: ViewCommands; debug: DebugCommands; goToCycle: Command }) {
  return (
    <>
      <IconButton command={zoom.zoomIn} />
      <IconButton command={zoom.zoomOut} />
      <IconButton command={zoom.fit} />
      <Divider />
      <IconButton command={debug.previousInstruction} />
      <IconButton command={debug.nextInstruction} />
      <IconButton command={goToCycle} />
    </>
  );
}
