import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "../controls/buttons";
import { closeDialog } from "./opened";

interface Props {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, wide, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    if (!element?.querySelector("[autofocus]")) element?.focus();
    // Closing it before it goes gives the focus back to where it was.
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-label={title}
      tabIndex={-1}
      onCancel={closeDialog}
      onPointerDown={(event) => event.target === dialog.current && closeDialog()}
    >
      <header>
        <h2>{title}</h2>
        <IconButton command={{ label: "Close", icon: X, keys: ["Escape"], run: closeDialog }} />
      </header>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}
