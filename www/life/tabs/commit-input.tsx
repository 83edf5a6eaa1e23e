import { useSignal } from "@preact/signals";
import type { InputHTMLAttributes } from "preact";

type Props = Pick<InputHTMLAttributes, "id" | "class" | "inputMode"> & {
  value: string;
  onCommit(text: string): unknown;
};

/** A text field that applies on Enter or on leaving it. What was typed stays until `value` changes, so it can be mended. */
export function CommitInput({ value, onCommit, ...attributes }: Props) {
  const draft = useSignal({ text: value, over: value });
  if (draft.peek().over !== value) draft.value = { text: value, over: value };
  return (
    <input
      {...attributes}
      spellcheck={false}
      autocomplete="off"
      autocapitalize="off"
      value={draft.value.text}
      onInput={(event) => (draft.value = { text: event.currentTarget.value, over: value })}
      onChange={(event) => onCommit(event.currentTarget.value)}
    />
  );
}
