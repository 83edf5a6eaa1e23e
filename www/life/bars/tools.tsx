import { useSignal } from "@preact/signals";
import { Ellipsis } from "lucide-preact";
import { toggleCommand } from "../../shell/commands";
import { IconButton, IconButtons } from "../../shell/controls/buttons";
import { Divider } from "../../shell/controls/parts";
import type { Commands } from "../commands";

export function Tools({ tools, editing }: Pick<Commands, "tools" | "editing">) {
  const isOpen = useSignal(false);
  return (
    <>
      <IconButtons commands={[tools.pencil, tools.eraser, tools.line, tools.rectangle, tools.select, tools.hand]} />
      <Divider />
      <IconButtons commands={[editing.undo, editing.redo]} />
      <Divider />
      <div class="more-tools">
        <IconButton command={toggleCommand(isOpen, { label: "More tools", icon: Ellipsis })} />
      </div>
      <div class={isOpen.value ? "rarer-tools open" : "rarer-tools"} onClickCapture={() => (isOpen.value = false)}>
        <IconButtons commands={[editing.paste, editing.fill, editing.clear]} />
      </div>
    </>
  );
}
