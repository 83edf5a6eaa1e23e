import { useSignal } from "@preact/signals";
import { proxy } from "comlink";
import { Download } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Button } from "../../shell/controls";
import { Dialog } from "../../shell/dialog";
import { download } from "../../shell/files";
import { messageOf } from "../../shell/notices";
import { CountField } from "../count-field";
import { matchup } from "../state/battle";
import { newEngine } from "../state/engine";
import { frame } from "../state/playback";
import { players } from "../state/roster";

const MOST_FRAMES = 2000;
const END = 2 ** 32 - 1;

/** Its death rejects the call, and the dialog shows that. */
const studio = newEngine(() => {});

export default function GifDialog({ onClose }: { onClose(): void }) {
  const first = useSignal<number | undefined>(0);
  const last = useSignal(frame.peek()?.lastCycle);
  const frames = useSignal<number | undefined>(150);
  const delay = useSignal<number | undefined>(60);
  const progress = useSignal<number | undefined>(undefined);
  const error = useSignal("");
  useEffect(() => () => studio.stop(), []);

  const make = async () => {
    if (first.value === undefined || frames.value === undefined || delay.value === undefined) return;
    const take = { first: first.value, last: last.value ?? END, frames: frames.value, delayMs: delay.value };
    error.value = take.last < take.first ? "The last cycle comes before the first." : "";
    if (error.value) return;
    progress.value = 0;
    try {
      const onProgress = proxy((share: number) => {
        progress.value = share;
      });
      const gif = await studio.call((api) => api.film(matchup.value, take, onProgress));
      download(`${players.value.map((player) => player.name.value).join(" vs ")}.gif`, gif, "image/gif");
      onClose();
    } catch (failure) {
      error.value = messageOf(failure);
      progress.value = undefined;
    }
  };
  const isIdle = () => progress.value === undefined;
  return (
    <Dialog title="Make a GIF" onClose={onClose}>
      <div class="row">
        <CountField label="First cycle" value={first.value} onChange={(it) => (first.value = it)} />
        <CountField label="Last cycle" placeholder="the end" value={last.value} onChange={(it) => (last.value = it)} />
      </div>
      <div class="row">
        <CountField
          label="Frames"
          least={1}
          most={MOST_FRAMES}
          value={frames.value}
          onChange={(it) => (frames.value = it)}
        />
        <CountField
          label="Delay (ms)"
          least={20}
          most={10_000}
          value={delay.value}
          onChange={(it) => (delay.value = it)}
        />
      </div>
      {error.value && (
        <p class="error-text" role="alert">
          {error.value}
        </p>
      )}
      <div class="row end">
        {!isIdle() && <progress aria-label="Frames done" value={progress.value} />}
        <Button
          primary
          testId="download-gif"
          command={{ label: "Download", icon: Download, enabled: isIdle, run: make }}
        />
      </div>
    </Dialog>
  );
}
