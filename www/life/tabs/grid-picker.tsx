import { ErrorText, Field, SelectField } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { CommitInput } from "./commit-input";
import { partsOf, rule, useRuleEditor } from "./rules";

type Side = "width" | "height";

interface Shape {
  name: string;
  /** Tells the shape's canonical suffixes from those of the shapes after it. */
  pattern: RegExp;
  /** With `w` and `h` for the sides that it has. */
  suffix: string;
}

const SHAPES: Shape[] = [
  { name: "Unbounded plane", pattern: /^$/, suffix: "" },
  { name: "Horizontal tube", pattern: /^T0,/, suffix: "T0,h" },
  { name: "Vertical tube", pattern: /^T\d+,0$/, suffix: "Tw,0" },
  { name: "Shifted torus", pattern: /^T.*[+-]/, suffix: "Tw+1,h" },
  { name: "Torus", pattern: /^T/, suffix: "Tw,h" },
  { name: "Bounded plane", pattern: /^P/, suffix: "Pw,h" },
  { name: "Klein bottle", pattern: /^K/, suffix: "Kw*,h" },
  { name: "Cross-surface", pattern: /^C/, suffix: "Cw,h" },
  { name: "Sphere", pattern: /^S/, suffix: "Sw" },
];

/** A suffix's parts. A twist or a shift lies `between` the sides or `after` them. */
function measure(suffix: string) {
  const [, letter = "", width = "", between = "", height = "", after = ""] =
    /^([A-Z])(\d+)([^,]*,?)(\d*)(.*)$/.exec(suffix) ?? [];
  return { letter, width, between, height, after };
}

function reshaped(suffix: string, template: string): string {
  const { width, height } = measure(suffix);
  return template.replace("w", `${Number(width) || 96}`).replace("h", `${Number(height) || 64}`);
}

function resized(suffix: string, side: Side, typed: string): string {
  const parts = measure(suffix);
  parts[side] = typed.replace(/[, ]/g, "");
  const { letter, width, between, height, after } = parts;
  return `${letter}${width}${between}${height}${after}`;
}

export function GridPicker() {
  const { error, editRule } = useRuleEditor();
  const suffix = partsOf(rule.value).grid;
  const shape = SHAPES.find(({ pattern }) => pattern.test(suffix));
  const editGrid = (edit: (grid: string) => string) => editRule(({ bare, grid }) => ({ bare, grid: edit(grid) }));
  const sideField = (label: string, side: Side) => (
    <Field label={label}>
      {(control) => (
        <CommitInput
          {...control}
          inputMode="numeric"
          value={measure(suffix)[side]}
          onCommit={(typed) => editGrid((grid) => resized(grid, side, typed))}
        />
      )}
    </Field>
  );
  return (
    <Section title="Grid">
      <SelectField
        label="Shape"
        value={shape?.suffix ?? ""}
        choices={SHAPES.map(({ suffix, name }) => [suffix, name])}
        onChange={(template) => editGrid((grid) => reshaped(grid, template))}
      />
      {shape?.suffix && (
        <div class="row">
          {shape.suffix.includes("w") && sideField("Width", "width")}
          {shape.suffix.includes("h") && sideField("Height", "height")}
        </div>
      )}
      <ErrorText text={error.value} />
    </Section>
  );
}
