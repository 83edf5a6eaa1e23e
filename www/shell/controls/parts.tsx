import type { ComponentChildren } from "preact";

export function Divider() {
  return <span class="divider" />;
}

/** What goes inside a `select`. */
export function Options({ choices }: { choices: [value: string | number, label: string][] }) {
  return choices.map(([value, label], index) => (
    <option key={index} value={value}>
      {label}
    </option>
  ));
}

interface ReadoutProps {
  label: string;
  /** Room kept for the value, in digits, so that it does not move the layout. A longer value takes more. */
  width: number;
  /** A text, unlike a number, is cut to its room. Give it in full as the tip. */
  isText?: boolean;
  tip?: string;
  testId?: string;
  children: ComponentChildren;
}

/** A live figure in the top bar. */
export function Readout({ label, width, isText, tip, testId, children }: ReadoutProps) {
  return (
    <div class="readout" style={{ "--digits": width }} data-tip={tip}>
      <span class="caption">{label}</span>
      <span class={isText ? "figure text" : "figure"} data-testid={testId}>
        {children}
      </span>
    </div>
  );
}

/** A titled part of the side panel. */
export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section class="section">
      <h2 class="caption">{title}</h2>
      {children}
    </section>
  );
}
