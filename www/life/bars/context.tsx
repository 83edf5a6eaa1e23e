import { signal } from "@preact/signals";
import { Button, IconButton } from "../../shell/controls/buttons";
import { Divider } from "../../shell/controls/parts";
import { editing, filing, place, selecting } from "../commands";
import { brief, dimensions } from "../numbers";
import { openStamped } from "../state/clipboard";
import { pause, playing, status, watch } from "../state/engine";

/** A step that takes less than this shows no progress. */
const PATIENCE_MS = 300;

const selection = watch((now) => now.selection && dimensions(now.selection));
const floating = watch((now) => now.floating && dimensions(now.floating));
const foreignRule = watch((now) => now.foreignRule);
const isPressed = watch((now) => now.pressed);
const isTravelling = watch((now) => now.progress !== undefined && !playing.value);

const isSlow = signal(false);
let patience = 0;
isTravelling.subscribe((travelling) => {
  clearTimeout(patience);
  isSlow.value = false;
  if (travelling) patience = window.setTimeout(() => (isSlow.value = true), PATIENCE_MS);
});

function Progress() {
  const { destination = "0", progress = 0 } = status.value ?? {};
  return (
    <>
      <span class="context-label">Going to {brief(destination)}</span>
      <progress aria-label="Progress" value={progress} />
      <Button command={{ label: "Cancel", keys: ["Escape"], run: () => pause() }} />
    </>
  );
}

function Turns() {
  return (
    <>
      <IconButton command={selecting.clockwise} />
      <IconButton command={selecting.flipX} />
      <IconButton command={selecting.flipY} />
    </>
  );
}

function Floating() {
  const rule = foreignRule.value;
  return (
    <>
      <span class="context-label">
        <span class="roomy">Click to place </span>
        {floating.value}
        {rule && <em>, made for {rule}</em>}
      </span>
      <Turns />
      <Divider />
      <Button command={{ label: "Open instead", run: openStamped }} />
      <IconButton command={place} />
      <IconButton command={{ ...selecting.escape, label: "Cancel" }} />
    </>
  );
}

function Selection() {
  return (
    <>
      <span class="context-label" data-testid="selection">
        {selection.value}
      </span>
      <IconButton command={selecting.cut} />
      <IconButton command={{ ...selecting.copy, enabled: undefined }} />
      <Divider />
      <Turns />
      <Divider />
      <IconButton command={selecting.inside} />
      <IconButton command={selecting.outside} />
      <IconButton command={{ ...editing.fill, label: "Fill the selection" }} />
      <IconButton command={{ ...filing.identify, label: "Identify the selection" }} />
      <IconButton command={{ ...selecting.escape, label: "Deselect" }} />
    </>
  );
}

/** The bar that appears for what is under way: a long run, a paste or a selection. */
export function Context() {
  const Content = isSlow.value
    ? Progress
    : floating.value
      ? !isPressed.value && Floating
      : selection.value && Selection;
  return Content ? (
    <div class="bar context">
      <Content />
    </div>
  ) : null;
}
