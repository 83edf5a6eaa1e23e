import { useSignal } from "@preact/signals";
import { IconButton } from "../../shell/controls/buttons";
import { Divider } from "../../shell/controls/parts";
import { SpeedSlider, TimelineSlider } from "../../shell/controls/transport";
import { formatCount } from "../../shell/text";
import type { Parts } from "../parts";

function Timeline({ playback }: Parts<"playback">) {
  const { frame, cycle } = playback;
  // The slider shows the cycle that was asked for until the battle has reached it.
  const wanted = useSignal<{ cycle: number; since: unknown } | undefined>(undefined);
  const shown = frame.value;
  if (wanted.value && shown !== wanted.value.since && shown?.arrived) wanted.value = undefined;
  const scrub = (to: number) => {
    wanted.value = { cycle: to, since: shown };
    playback.jump({ seek: to });
  };
  const length = shown?.frontier ?? 0;
  const text = `Cycle ${formatCount(cycle.value)} of ${shown?.lastCycle ? "" : "at least "}${formatCount(length)}`;
  return <TimelineSlider max={length} value={wanted.value?.cycle ?? cycle.value} valueText={text} onInput={scrub} />;
}

export function Transport({ playback, play }: Parts<"playback" | "play">) {
  const { playOrPause, reset, runToEnd, step, stepBack } = play;
  return (
    <>
      <IconButton command={reset} />
      <IconButton command={stepBack} />
      <IconButton command={playOrPause} primary testId="play" />
      <IconButton command={step} testId="step" />
      <IconButton command={runToEnd} testId="run-to-end" />
      <Divider />
      <Timeline playback={playback} />
      <Divider />
      <SpeedSlider speeds={playback.speeds} />
    </>
  );
}
