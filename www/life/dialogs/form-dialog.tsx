import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Dialog } from "../../shell/dialog";
import { messageOf } from "../../shell/notices";
import { closeDialog } from "../ui";

interface Props {
  title: string;
  verb: string;
  /** The dialog closes if this succeeds, and otherwise shows why not. */
  submit(): Promise<unknown>;
  children: ComponentChildren;
}

/** A few fields and one button, which Enter presses. */
export function FormDialog({ title, verb, submit, children }: Props) {
  const error = useSignal("");
  const isBusy = useSignal(false);
  const onSubmit = async (event: Event) => {
    event.preventDefault();
    if (isBusy.value) return;
    isBusy.value = true;
    await submit().then(closeDialog, (refusal: unknown) => (error.value = messageOf(refusal)));
    isBusy.value = false;
  };
  return (
    <Dialog title={title} onClose={closeDialog}>
      <form class="section" onSubmit={onSubmit} onInput={() => (error.value = "")}>
        {children}
        {error.value && (
          <p class="error-text" role="alert">
            {error.value}
          </p>
        )}
        <div class="row end">
          <button type="submit" class="button primary" aria-busy={isBusy.value}>
            {verb}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
