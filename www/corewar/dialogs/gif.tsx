import { useSignal } from "@preact/signals";
import { proxy } from "comlink";
import { useEffect, useMemo } from "preact/hooks";
import { CountField } from "../../shell/controls/count-field";
import { LARGEST_COUNT } from "../../shell/counts";
import { FormDialog } from "../../shell/dialogs/form-dialog";
import { download } from "../../shell/files";
import type { Parts } from "../parts";
import { inOwnWorker } from "../state/workers";

const FRAME_COUNTS = { least: 1, most: 2000 };
const DELAYS_MS = { least: 20, most: 10_000 };

export default function GifDialog({ roster }: Parts<"roster">) {
  const closed = useMemo(() => new AbortController(), []);
  const first = useSignal(0);
  const last = useSignal<number | undefined>(undefined);
  const frames = useSignal(150);
  const delay = useSignal(60);
  const progress = useSignal(0);
  useEffect(() => () => closed.abort(), [closed]);

  const make = async () => {
    const cycles = { first: first.value, last: last.value ?? LARGEST_COUNT };
    const options = { ...cycles, frames: frames.value, delayMs: delay.value };
    if (cycles.last < cycles.first) throw new Error("the last cycle comes before the first");
    progress.value = 0;
    const onProgress = proxy((share: number) => {
      progress.value = share;
    });
    const setup = await roster.soundSetup();
    const gif = await inOwnWorker(closed.signal, (api) => api.film(setup, options, onProgress));
    download(`${roster.players.value.map((player) => player.name).join(" vs ")}.gif`, gif, "image/gif");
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
        <CountField label="Frames" {...FRAME_COUNTS} value={frames.value} onChange={(it) => (frames.value = it)} />
        <CountField label="Delay (ms)" {...DELAYS_MS} value={delay.value} onChange={(it) => (delay.value = it)} />
      </div>
    </FormDialog>
  );
}
