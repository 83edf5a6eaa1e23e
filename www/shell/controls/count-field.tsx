import { useSignal } from "@preact/signals";
import { LARGEST_COUNT, parseCount } from "../counts";
import { formatCount } from "../text";
import { TextField } from "./fields";

interface Props {
  label: string;
  value: number | undefined;
  least?: number;
  most?: number;
  autofocus?: boolean;
  /** A number takes effect as it is typed, so that a reload does not lose it. */
  isLive?: boolean;
  onChange(value: number): void;
  /** What an empty field stands for, and who hears of it. Without this, the field must be filled. */
  empty?: { meaning: string; onChange(): void };
}

/** A field for a whole number, which takes effect on Enter or when it is left. */
export function CountField(props: Props) {
  const { label, value, least = 0, most = LARGEST_COUNT, autofocus, isLive, onChange, empty } = props;
  const typed = useSignal<string | undefined>(undefined);
  const error = useSignal<string | undefined>(undefined);
  /** What a live field goes back to while its text is refused, since the text's first digits have taken effect. */
  const before = useSignal(value);
  const type = (text: string) => {
    if (typed.value === undefined) before.value = value;
    typed.value = text;
    const count = parseCount(text, most);
    const isValid = count !== undefined && count >= least;
    if (isValid) error.value = undefined;
    const next = isValid ? count : before.value;
    if (isLive && next !== undefined) onChange(next);
  };
  const commit = (text: string) => {
    const count = parseCount(text, most);
    if (count !== undefined && count >= least) onChange(count);
    else if (empty && text.trim() === "") empty.onChange();
    else {
      error.value = `Give a whole number from ${formatCount(least)} to ${formatCount(most)}.`;
      return;
    }
    error.value = undefined;
    typed.value = undefined;
  };
  return (
    <TextField
      label={label}
      error={error.value}
      autofocus={autofocus}
      inputMode="numeric"
      placeholder={empty?.meaning}
      value={typed.value ?? (value === undefined ? "" : formatCount(value))}
      onInput={type}
      onCommit={commit}
    />
  );
}
