import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { Ellipsis } from "lucide-preact";
import type { PasteMode } from "#wasm/life-page";
import { Button, IconButton } from "../../shell/controls/buttons";
import { Divider } from "../../shell/controls/parts";
import { PASTE_MODES } from "../commands";
import { useLife, useLifeCommands } from "../context";
import { brief, dimensions } from "../numbers";
import { Forecast } from "./forecast";

/** A step that takes less than this shows no progress. */
const PROGRESS_AFTER_MS = 300;

function Progress() {
  const life = useLife();
  const { destination = "0", progress = 0 } = life.status.value ?? {};
  return (
    <>
      <span class="context-label">Going to {brief(destination)}</span>
      <progress aria-label="Progress" value={progress} />
      <Button command={{ label: "Cancel", keys: ["Escape"], run: () => life.pause() }} />
    </>
  );
}

function Turns() {
  const { selecting } = useLifeCommands();
  return (
    <>
      <IconButton command={selecting.clockwise} />
      <IconButton command={selecting.flipX} />
      <IconButton command={selecting.flipY} />
    </>
  );
}

/** What putting the floating cells down would do. */
function Outlook() {
  const life = useLife();
  const [dropped, lane] = [life.dropped.value, useComputed(() => life.editor.value?.lane).value];
  if (!dropped && lane === undefined) return null;
  return (
    <p class="context-label outlook" data-testid="outlook">
      {dropped ? (
        <em>The grid would drop {brief(dropped)} of these cells.</em>
      ) : (
        <>
          Lane {brief(lane ?? "0")}. <Forecast />
        </>
      )}
    </p>
  );
}

function Floating() {
  const [life, { selecting, keyboard }] = [useLife(), useLifeCommands()];
  const { floating, foreignRule, pasteMode } = life.editor.value ?? {};
  return (
    <>
      <Outlook />
      <span class="context-label">
        <span class="roomy">Click to place </span>
        {floating && dimensions(floating)}
        {foreignRule && <em>, made for {foreignRule}</em>}
      </span>
      <Turns />
      <IconButton command={selecting.stepInsideBack} />
      <IconButton command={selecting.stepInside} />
      <select
        aria-label="Paste mode"
        data-tip="Paste mode"
        data-keys="M"
        value={pasteMode}
        onChange={({ currentTarget }) => {
          life.edit({ pasteMode: currentTarget.value as PasteMode });
          currentTarget.blur();
        }}
      >
        {Object.entries(PASTE_MODES).map(([mode, name]) => (
          <option key={mode} value={mode}>
            {name}
          </option>
        ))}
      </select>
      <Divider />
      <Button command={{ label: "Open instead", run: () => life.clipboard.openFloating() }} />
      <IconButton command={{ ...keyboard.enter, label: "Place" }} />
      <IconButton command={{ ...selecting.escape, label: "Cancel" }} />
    </>
  );
}

function Selection() {
  const [life, { selecting, editing, filing }] = [useLife(), useLifeCommands()];
  const size = useComputed(() => life.editor.value?.selection && dimensions(life.editor.value.selection));
  const showsMore = life.choices.moreForSelection;
  const more = {
    label: "More",
    icon: Ellipsis,
    active: () => showsMore.value,
    run: () => (showsMore.value = !showsMore.value),
  };
  return (
    <>
      {showsMore.value && (
        <div class="more">
          {[
            selecting.stepInsideBack,
            selecting.stepInside,
            selecting.stepOutside,
            selecting.shrink,
            selecting.keep,
            selecting.label,
          ].map((command) => (
            <Button key={command.label} command={command} />
          ))}
        </div>
      )}
      <span class="context-label" data-testid="selection">
        {size.value}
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
      <IconButton command={more} />
      <IconButton command={{ ...selecting.escape, label: "Deselect" }} />
    </>
  );
}

/** The bar that appears for what is under way: a long run, a paste or a selection. */
export function Context() {
  const life = useLife();
  const isGoingTo = useComputed(() => life.status.value?.progress !== undefined && !life.playing.value);
  const isSlow = useSignal(false);
  useSignalEffect(() => {
    isSlow.value = false;
    const timer = isGoingTo.value ? setTimeout(() => (isSlow.value = true), PROGRESS_AFTER_MS) : undefined;
    return () => clearTimeout(timer);
  });
  const Content = useComputed(() => {
    const { floating, pressed, selection, lane } = life.editor.value ?? {};
    if (isSlow.value) return Progress;
    if (floating && pressed) return life.dropped.value || lane !== undefined ? Outlook : undefined;
    return floating ? Floating : selection && Selection;
  }).value;
  return Content ? (
    <div class={Content === Outlook ? "bar context passive" : "bar context"}>
      <Content />
    </div>
  ) : null;
}
