import type { ComponentChildren } from "preact";

export type FactRow = [name: string, value: ComponentChildren];

/** Names and their values, a line each. */
export function Facts({ rows, testId }: { rows: FactRow[]; testId?: string }) {
  return (
    <dl class="facts" data-testid={testId}>
      {rows.map(([name, value], index) => (
        <div key={index}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
