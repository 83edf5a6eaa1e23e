import { signal, useSignal } from "@preact/signals";
import { attempt, status } from "../engine";
import { FormDialog } from "./form-dialog";
import { NumberField } from "./number-field";

const percent = signal("35");

export default function FillDialog() {
  const seed = useSignal(`${Math.floor(Math.random() * 1e6)}`);
  const fill = () => attempt({ fill: { percent: Number(percent.value), seed: Number(seed.value) } });
  const target = status.peek()?.selection ? "the selection" : "a bounded grid, or else the middle of the view";
  return (
    <FormDialog title="Random fill" verb="Fill" submit={fill}>
      <div class="row">
        <NumberField label="Density (%)" text={percent} min={0} max={100} autofocus />
        <NumberField label="Seed" text={seed} min={0} max={2 ** 32 - 1} />
      </div>
      <p class="soft">Fills {target}. The same seed and size give the same soup.</p>
    </FormDialog>
  );
}
