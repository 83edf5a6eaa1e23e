import { useSignal } from "@preact/signals";
import { Ellipsis } from "lucide-preact";
import { IconButton } from "../../shell/controls/buttons";
import { Divider } from "../../shell/controls/parts";
import type { Commands } from "../commands";

export function Tools({ tools, editing }: Pick<Commands, "tools" | "editing">) {
  const isOpen = useSignal(false);
  const more = {
    label: "More tools",
    icon: Ellipsis,
    active: () => isOpen.value,
    run: () => (isOpen.value = !isOpen.value),
  };
  return (
    <>
      {[tools.pencil, tools.eraser, tools.line, tools.rectangle, tools.select, tools.hand].map((command) => (
        <IconButton key={command.label} command={command} />
      ))}
      <Divider />
      <IconButton command={editing.undo} />
      <IconButton command={editing.redo} />
      <Divider />
      <div class="more-tools">
        <IconButton command={more} />
      </div>
      <div class={isOpen.value ? "rarer-tools open" : "rarer-tools"} onClickCapture={() => (isOpen.value = false)}>
        <IconButton command={editing.paste} />
        <IconButton command={editing.fill} />
        <IconButton command={editing.clear} />
      </div>
    </>
  );
}
