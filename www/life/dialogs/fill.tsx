import { signal, useSignal } from "@preact/signals";
import { CountField } from "../../shell/controls/count-field";
import { FormDialog } from "../../shell/dialogs/form-dialog";
import type { Editor } from "../state/editor";

/** Remembered while the dialog is closed. */
const percent = signal(35);

export default function FillDialog({ editor }: { editor: Editor }) {
  const seed = useSignal(Math.floor(Math.random() * 1e6));
  const fill = () => editor.attempt({ fill: { percent: percent.value, seed: seed.value } });
  const target = editor.hasSelection.value ? "the selection" : "a bounded grid, or else the middle of the view";
  return (
    <FormDialog title="Random fill" verb="Fill" submit={fill}>
      <div class="row">
        <CountField
          label="Density (%)"
          most={100}
          autofocus
          value={percent.value}
          onChange={(it) => (percent.value = it)}
        />
        <CountField label="Seed" value={seed.value} onChange={(it) => (seed.value = it)} />
      </div>
      <p class="soft">Fills {target}. The same seed and size give the same soup.</p>
    </FormDialog>
  );
}
