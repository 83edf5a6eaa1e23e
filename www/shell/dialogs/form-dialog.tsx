import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { ErrorText } from "../controls/fields";
import { messageOf } from "../text";
import { Dialog } from "./dialog";
import { closeDialog, openedDialog } from "./opened";

interface Props {
  title: string;
  verb: string;
  testId?: string;
  /** The dialog closes if this succeeds, and otherwise shows why not. */
  submit(): unknown;
  /** The share done, for a slow job that can tell. */
  progress?: number;
  children: ComponentChildren;
}

/** A few fields and one button, which Enter presses. */
export function FormDialog({ title, verb, testId, submit, progress, children }: Props) {
  const error = useSignal("");
  const isBusy = useSignal(false);
  const onSubmit = async (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const invalid = event.currentTarget.querySelector<HTMLElement>('[aria-invalid="true"]');
    invalid?.focus();
    if (invalid || isBusy.value) return;
    const own = openedDialog.value;
    isBusy.value = true;
    try {
      await submit();
      // Another may have been opened while a slow job ran.
      if (openedDialog.value === own) closeDialog();
    } catch (refusal) {
      error.value = messageOf(refusal);
    }
    isBusy.value = false;
  };
  return (
    <Dialog title={title}>
      <form class="section" onSubmit={onSubmit} onInput={() => (error.value = "")}>
        {children}
        <ErrorText text={error.value} />
        <div class="row end">
          {isBusy.value && progress !== undefined && <progress aria-label="Progress" value={progress} />}
          <button type="submit" class="button primary" aria-busy={isBusy.value} data-testid={testId}>
            {verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
