import type { ComponentChildren } from "preact";

export function Divider() {
  return <span class="divider" />;
}

interface ReadoutProps {
  label: string;
  /** Room kept for the value, in digits, so that it never moves the layout. */
  width: number;
  tip?: string;
  testId?: string;
  children: ComponentChildren;
}

/** A live figure in the top bar. */
export function Readout({ label, width, tip, testId, children }: ReadoutProps) {
  return (
    <div class="readout" style={{ "--digits": width }} data-tip={tip}>
      <span class="caption">{label}</span>
      <span class="figure" data-testid={testId}>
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
