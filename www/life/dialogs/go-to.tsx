import { useSignal } from "@preact/signals";
import { Field } from "../../shell/controls";
import { travel } from "../engine";
import { FormDialog } from "./form-dialog";

export default function GoToDialog() {
  const text = useSignal("");
  return (
    <FormDialog title="Go to generation" verb="Go" submit={() => travel({ goTo: text.value })}>
      <Field label="Generation">
        {(control) => (
          <input
            {...control}
            autofocus
            autocomplete="off"
            value={text.value}
            onInput={(event) => (text.value = event.currentTarget.value)}
          />
        )}
      </Field>
      <p class="soft">
        Such as <code>5000</code>, <code>1e12</code> or <code>2^40</code>. With a sign, as in <code>+100</code>, it
        counts from here.
      </p>
    </FormDialog>
  );
}
