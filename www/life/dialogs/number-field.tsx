import type { Signal } from "@preact/signals";
import { Field } from "../../shell/controls";

interface Props {
  label: string;
  /** The text as typed. */
  text: Signal<string>;
  min: number;
  max: number;
  autofocus?: boolean;
}

/** A whole number within limits, in a form. */
export function NumberField({ label, text, ...attributes }: Props) {
  return (
    <Field label={label}>
      {(control) => (
        <input
          {...control}
          {...attributes}
          type="number"
          required
          value={text.value}
          onInput={(event) => (text.value = event.currentTarget.value)}
        />
      )}
    </Field>
  );
}
