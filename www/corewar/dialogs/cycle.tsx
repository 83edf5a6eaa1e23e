import { useSignal } from "@preact/signals";
import { TextField } from "../../shell/controls/fields";
import { parseCount } from "../../shell/counts";
import { FormDialog } from "../../shell/dialogs/form-dialog";
import { formatCount } from "../../shell/text";
import type { Parts } from "../parts";

export default function CycleDialog({ playback }: Parts<"playback">) {
  const text = useSignal("");
  const last = playback.frame.value?.lastCycle;
  const submit = () => {
    const cycle = parseCount(text.value);
    if (cycle === undefined) throw new Error("a cycle is a whole number, such as 1536");
    playback.jump({ seek: cycle });
  };
  return (
    <FormDialog title="Go to a cycle" verb="Go" submit={submit}>
      <TextField
        label={last ? `Cycle, from 0 to ${formatCount(last)}` : "Cycle"}
        autofocus
        inputMode="numeric"
        value={text.value}
        onInput={(typed) => (text.value = typed)}
      />
    </FormDialog>
  );
}
