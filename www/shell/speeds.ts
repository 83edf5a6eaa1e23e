import { signal } from "@preact/signals";

export interface Speed {
  /** Short enough for the transport bar. */
  label: string;
  /** The label in full. */
  words: string;
}

/** A game's speeds, slowest first, and which is chosen. */
export class Speeds<Choice extends Speed> {
  readonly index = signal(0);

  constructor(
    readonly choices: Choice[],
    firstLabel: string,
  ) {
    this.index.value = choices.findIndex(({ label }) => label === firstLabel);
  }

  get chosen(): Choice {
    return this.choices[this.index.value] as Choice;
  }

  change(by: number): void {
    this.index.value = Math.max(0, Math.min(this.index.value + by, this.choices.length - 1));
  }
}
