import { IconButton } from "../../shell/controls/buttons";
import { Divider } from "../../shell/controls/parts";
import { fit, goToCycle, nextInstruction, previousInstruction, zoomIn, zoomOut } from "../commands";

export function Tools() {
  return (
    <>
      <IconButton command={zoomIn} />
      <IconButton command={zoomOut} />
      <IconButton command={fit} />
      <Divider />
      <IconButton command={previousInstruction} />
      <IconButton command={nextInstruction} />
      <IconButton command={goToCycle} />
    </>
  );
}
