import { signal } from "@preact/signals";

/** On a screen this narrow the panel takes the lower half, and starts closed. */
export const isPhone = (): boolean => matchMedia("(max-width: 760px)").matches;

/** Whether a game's side panel is open, and at which tab. Until one is selected, the first is shown. */
export class Panel {
  readonly open = signal(!isPhone());
  readonly selected = signal<string | undefined>(undefined);
  readonly wantsFocus = signal(false);

  show(id: string): void {
    this.selected.value = id;
    this.open.value = true;
  }

  /** Shows a tab and gives it the focus, so that Tab leads into it. */
  focus(id: string): void {
    this.show(id);
    this.wantsFocus.value = true;
  }
}
