import { useSignal } from "@preact/signals";
import { proxy } from "comlink";
import { useEffect } from "preact/hooks";
import { CountField } from "../../shell/controls/count-field";
import { LARGEST_COUNT } from "../../shell/counts";
import { FormDialog } from "../../shell/dialogs/form-dialog";
import { download } from "../../shell/files";
import { matchup } from "../state/battle";
import { newEngine } from "../state/engine";
import { frame } from "../state/playback";
import { players } from "../state/roster";

const MOST_FRAMES = 2000;
const DELAYS_MS = { least: 20, most: 10_000 };

/** Its death rejects the call, and the dialog shows that. */
const studio = newEngine(() => {});

export default function GifDialog() {
  const first = useSignal(0);
  const last = useSignal(frame.peek()?.lastCycle);
  const frames = useSignal(150);
  const delay = useSignal(60);
  const progress = useSignal(0);
  useEffect(() => () => studio.stop(), []);

  const make = async () => {
    const take = { first: first.value, last: last.value ?? LARGEST_COUNT, frames: frames.value, delayMs: delay.value };
    if (take.last < take.first) throw new Error("the last cycle comes before the first");
    progress.value = 0;
    const onProgress = proxy((share: number) => {
      progress.value = share;
    });
    const gif = await studio.call((api) => api.film(matchup.value, take, onProgress));
    download(`${players.value.map((player) => player.name.value).join(" vs ")}.gif`, gif, "image/gif");
  };
  return (
    <FormDialog title="Make a GIF" verb="Download GIF" testId="download-gif" submit={make} progress={progress.value}>
      <div class="row">
        <CountField label="First cycle" value={first.value} onChange={(it) => (first.value = it)} />
        <CountField
          label="Last cycle"
          value={last.value}
          onChange={(it) => (last.value = it)}
          empty={{ meaning: "the end", onChange: () => (last.value = undefined) }}
        />
      </div>
      <div class="row">
        <CountField
          label="Frames"
          least={1}
          most={MOST_FRAMES}
          value={frames.value}
          onChange={(it) => (frames.value = it)}
        />
        <CountField label="Delay (ms)" {...DELAYS_MS} value={delay.value} onChange={(it) => (delay.value = it)} />
      </div>
    </FormDialog>
  );
}
