import { useSignal } from "@preact/signals";
import { Divider, IconButton, Slider } from "../shell/controls";
import { playOrPause, reset, runToEnd, step, stepBack } from "./commands";
import { formatCount } from "./format";
import { cycle, frame, SPEEDS, seek, speedIndex } from "./state/playback";

function Timeline() {
  // The thumb stays where it is put while the battle is still on its way there.
  const wanted = useSignal<{ cycle: number; since: unknown } | undefined>(undefined);
  const shown = frame.value;
  if (wanted.value && shown !== wanted.value.since && shown?.arrived) wanted.value = undefined;
  const scrub = (to: number) => {
    wanted.value = { cycle: to, since: shown };
    seek(to);
  };
  const length = shown?.frontier ?? 0;
  const text = `Cycle ${formatCount(cycle.value)} of ${shown?.lastCycle ? "" : "at least "}${formatCount(length)}`;
  return (
    <div class="timeline">
      <Slider
        label="Timeline"
        max={length}
        value={wanted.value?.cycle ?? cycle.value}
        valueText={text}
        onInput={scrub}
      />
    </div>
  );
}

function Speed() {
  const speed = SPEEDS[speedIndex.value] ?? 1;
  const isFlatOut = speed === Infinity;
  return (
    <div class="speed">
      <Slider
        label="Speed"
        max={SPEEDS.length - 1}
        value={speedIndex.value}
        valueText={isFlatOut ? "Flat out" : `${formatCount(speed)} cycles a second`}
        onInput={(index) => (speedIndex.value = index)}
      />
      <span class="soft">{isFlatOut ? "flat out" : `${formatCount(speed)}/s`}</span>
    </div>
  );
}

export function Transport() {
  return (
    <>
      <IconButton command={reset} />
      <IconButton command={stepBack} />
      <IconButton command={playOrPause} primary testId="play" />
      <IconButton command={step} testId="step" />
      <IconButton command={runToEnd} testId="run-to-end" />
      <Divider />
      <Timeline />
      <Divider />
      <Speed />
    </>
  );
}
