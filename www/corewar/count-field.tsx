import { useSignal } from "@preact/signals";
import { Field } from "../shell/controls";
import { formatCount, parseCount } from "./format";

interface Props {
  label: string;
  value: number | undefined;
  least?: number;
  most?: number;
  /** What an empty field stands for. Without it, the field must be filled. */
  placeholder?: string;
  /** Gets nothing while the text is not a number in range. */
  onChange(value: number | undefined): void;
}

/** A field for a whole number, which takes effect when it is left. */
export function CountField({ label, value, least = 0, most = 2 ** 32 - 1, placeholder, onChange }: Props) {
  const typed = useSignal<string | undefined>(undefined);
  const error = useSignal<string | undefined>(undefined);
  const commit = (text: string) => {
    const count = parseCount(text, most);
    const isValid = count === undefined ? placeholder !== undefined && text.trim() === "" : count >= least;
    error.value = isValid ? undefined : `Give a whole number from ${formatCount(least)} to ${formatCount(most)}.`;
    if (isValid) typed.value = undefined;
    onChange(isValid ? count : undefined);
  };
  return (
    <Field label={label} error={error.value}>
      {(control) => (
        <input
          {...control}
          inputMode="numeric"
          placeholder={placeholder}
          value={typed.value ?? (value === undefined ? "" : formatCount(value))}
          onInput={(event) => (typed.value = event.currentTarget.value)}
          onChange={(event) => commit(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}
