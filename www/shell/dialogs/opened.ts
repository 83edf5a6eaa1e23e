import { signal } from "@preact/signals";
import type { ComponentType } from "preact";

/** The one dialog that is open, which the workspace shows. */
export const openedDialog = signal<ComponentType | undefined>(undefined);

export function openDialog(dialog: ComponentType): void {
  openedDialog.value = dialog;
}

export function closeDialog(): void {
  openedDialog.value = undefined;
}
