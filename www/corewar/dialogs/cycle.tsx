import { useSignal } from "@preact/signals";
import { Field } from "../../shell/controls";
import { Dialog } from "../../shell/dialog";
import { formatCount, parseCount } from "../format";
import { frame, seek } from "../state/playback";

export default function CycleDialog({ onClose }: { onClose(): void }) {
  const text = useSignal("");
  const error = useSignal<string | undefined>(undefined);
  const last = frame.value?.lastCycle;
  const submit = (event: Event) => {
    event.preventDefault();
    const cycle = parseCount(text.value);
    if (cycle === undefined) {
      error.value = "A cycle is a whole number, such as 1536.";
      return;
    }
    seek(cycle);
    onClose();
  };
  return (
    <Dialog title="Go to a cycle" onClose={onClose}>
      <form class="section" onSubmit={submit}>
        <Field label={last ? `Cycle, from 0 to ${formatCount(last)}` : "Cycle"} error={error.value}>
          {(control) => (
            <input
              {...control}
              autofocus
              inputMode="numeric"
              onInput={(event) => (text.value = event.currentTarget.value)}
            />
          )}
        </Field>
        <div class="row end">
          <button type="submit" class="button primary">
            Go
          </button>
        </div>
      </form>
    </Dialog>
  );
}
