import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useId } from "preact/hooks";
import { Options } from "./parts";

/** Why something was refused, if it was. */
export function ErrorText({ id, text }: { id?: string; text: string | undefined }) {
  return text ? (
    <p class="error-text" id={id} role="alert">
      {text}
    </p>
  ) : null;
}

interface FieldProps {
  label: string;
  error?: string;
  /** Spread the argument on the control. */
  children(control: { id: string; "aria-invalid": boolean; "aria-describedby"?: string }): ComponentChildren;
}

/** A labelled control, with its error beside it. */
export function Field({ label, error, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children({ id, "aria-invalid": Boolean(error), "aria-describedby": error && `${id}-error` })}
      <ErrorText id={`${id}-error`} text={error} />
    </div>
  );
}

/** The attributes of a text that is only there to be copied. */
export const FOR_COPYING = {
  class: "mono",
  readOnly: true,
  onFocus: (event: { currentTarget: { select(): void } }) => event.currentTarget.select(),
};

type TextAttribute = "autocapitalize" | "autofocus" | "class" | "disabled" | "inputMode" | "placeholder" | "spellcheck";

export type TextFieldProps = Pick<InputHTMLAttributes, TextAttribute> & {
  label: string;
  error?: string;
  value: string;
  onInput?(text: string): void;
  /** On Enter, or on leaving the field. */
  onCommit?(text: string): void;
};

export function TextField({ label, error, onInput, onCommit, ...attributes }: TextFieldProps) {
  return (
    <Field label={label} error={error}>
      {(control) => (
        <input
          {...control}
          {...attributes}
          autocomplete="off"
          onInput={(event) => onInput?.(event.currentTarget.value)}
          onChange={(event) => onCommit?.(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface SelectFieldProps<Value> {
  label: string;
  value: Value;
  choices: [value: Value, label: string][];
  onChange(value: Value): void;
}

export function SelectField<Value extends string | number>({
  label,
  value,
  choices,
  onChange,
}: SelectFieldProps<Value>) {
  return (
    <Field label={label}>
      {(control) => (
        <select
          {...control}
          value={value}
          onChange={(event) => onChange(choices[event.currentTarget.selectedIndex]?.[0] ?? value)}
        >
          <Options choices={choices} />
        </select>
      )}
    </Field>
  );
}

/** A checkbox with its label. */
export function Toggle({ label, checked, onChange }: { label: string; checked: boolean; onChange(on: boolean): void }) {
  return (
    <label class="toggle">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
    </label>
  );
}
