import { useSignal } from "@preact/signals";
import { TextField, type TextFieldProps } from "../../shell/controls/fields";

interface Props extends TextFieldProps {
  /** Resolves to whether it was accepted. */
  onCommit(text: string): Promise<boolean>;
}

/** A text field that applies on Enter or on leaving it. A refused text stays until `value` changes, to be mended. */
export function CommitField({ value, onCommit, ...attributes }: Props) {
  const draft = useSignal<{ text: string; over: string } | undefined>(undefined);
  if (draft.peek()?.over !== value) draft.value = undefined;
  const commit = async (text: string) => {
    if ((await onCommit(text)) && draft.peek()?.text === text) draft.value = undefined;
  };
  return (
    <TextField
      {...attributes}
      spellcheck={false}
      autocapitalize="off"
      value={draft.value?.text ?? value}
      onInput={(text) => (draft.value = { text, over: value })}
      onCommit={commit}
    />
  );
}
