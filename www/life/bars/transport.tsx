import { IconButton } from "../../shell/controls/buttons";
import { Divider } from "../../shell/controls/parts";
import { SpeedSlider, TimelineSlider } from "../../shell/controls/transport";
import { reportError } from "../../shell/notices";
import { running, viewing } from "../commands";
import { brief } from "../numbers";
import { status, travel, watch } from "../state/engine";
import { speeds } from "../state/pace";
import { Context } from "./context";

/** The timeline has a stop for each generation, up to this many. */
const MOST_STOPS = 1000;

const pointer = watch((now) => now.pointer?.map((coordinate) => brief(coordinate, 9)).join(",\u2002"));

function Timeline() {
  if (!status.value) return null;
  const { start, end, destination, position } = status.value;
  const stops = Math.min(MOST_STOPS, Number(BigInt(end) - BigInt(start)));
  return (
    <TimelineSlider
      max={stops}
      value={Math.round(position * stops)}
      valueText={`Generation ${brief(destination)} of ${brief(end)}`}
      onInput={(stop) => travel({ scrub: stop / stops }).catch(reportError)}
    />
  );
}

function Coordinates() {
  return pointer.value ? (
    <span class="coordinates" data-testid="pointer">
      {pointer.value}
    </span>
  ) : null;
}

export function Transport() {
  return (
    <>
      <Context />
      <Coordinates />
      <IconButton command={running.reset} />
      <IconButton command={running.back} />
      <IconButton command={running.play} primary testId="play" />
      <IconButton command={running.step} testId="step" />
      <IconButton command={running.goTo} />
      <Timeline />
      <Divider />
      <SpeedSlider speeds={speeds} />
      <Divider />
      <IconButton command={viewing.zoomOut} />
      <IconButton command={viewing.zoomIn} />
      <IconButton command={viewing.fit} />
      <IconButton command={viewing.follow} />
    </>
  );
}
