import { IconButton } from "../../shell/controls/buttons";
import { Divider } from "../../shell/controls/parts";
import { editing, tools } from "../commands";
import { watch } from "../state/engine";
import { theme } from "../state/settings";
import { inkState } from "../state/ui";
import { css, stateColours } from "../themes";

const states = watch((now) => now.states);

/** Under a Generations rule, the state that the tools draw. */
function Ink() {
  const count = states.value ?? 2;
  if (count <= 2) return null;
  const state = Math.min(inkState.value, count - 1);
  return (
    <select
      class="ink"
      aria-label="State to draw"
      data-tip="State to draw"
      value={state}
      style={{ borderBottomColor: css(stateColours(theme.value, count)[state] ?? 0) }}
      onChange={(event) => (inkState.value = Number(event.currentTarget.value))}
    >
      {Array.from({ length: count - 1 }, (_, index) => (
        <option key={index}>{index + 1}</option>
      ))}
    </select>
  );
}

export function Tools() {
  return (
    <>
      {tools.map((command) => (
        <IconButton key={command.label} command={command} />
      ))}
      <Ink />
      <Divider />
      <IconButton command={editing.undo} />
      <IconButton command={editing.redo} />
      <Divider />
      <IconButton command={editing.paste} />
      <IconButton command={editing.fill} />
      <IconButton command={editing.clear} />
    </>
  );
}
