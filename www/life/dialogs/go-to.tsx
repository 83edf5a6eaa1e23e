import { useSignal } from "@preact/signals";
import { TextField } from "../../shell/controls/fields";
import { FormDialog } from "../../shell/dialogs/form-dialog";
import { travel } from "../state/engine";

export default function GoToDialog() {
  const text = useSignal("");
  return (
    <FormDialog title="Go to generation" verb="Go" submit={() => travel({ goTo: text.value })}>
      <TextField label="Generation" autofocus value={text.value} onInput={(typed) => (text.value = typed)} />
      <p class="soft">
        Such as <code>5000</code>, <code>1e12</code> or <code>2^40</code>. With a sign, as in <code>+100</code>, it
        counts from here.
      </p>
    </FormDialog>
  );
}
