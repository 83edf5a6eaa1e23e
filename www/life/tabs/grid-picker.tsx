import { ErrorText, Field, SelectField } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { CommitInput } from "./commit-input";
import { bareRule, gridSuffix, useRuleSetter } from "./rules";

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

/** A suffix's letter, width, twist or shift, height, and twist or shift. */
const PARTS = /^([A-Z])(\d+)([^,]*,?)(\d*)(.*)$/;

export function GridPicker() {
  const { error, setRule } = useRuleSetter();
  const suffix = gridSuffix.value ?? "";
  const shape = SHAPES.find(({ pattern }) => pattern.test(suffix));
  const [, letter, width = "", between, height = "", after] = PARTS.exec(suffix) ?? [];
  const setGrid = (grid: string) => setRule(bareRule.value ?? "", grid);
  const setShape = (template: string) =>
    setGrid(template.replace("w", `${Number(width) || 96}`).replace("h", `${Number(height) || 64}`));
  const side = (label: string, value: string, grid: (typed: string) => string) => (
    <Field label={label}>
      {(control) => (
        <CommitInput
          {...control}
          inputMode="numeric"
          value={value}
          onCommit={(typed) => setGrid(grid(typed.replace(/[, ]/g, "")))}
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
        onChange={setShape}
      />
      {shape?.suffix && (
        <div class="row">
          {shape.suffix.includes("w") &&
            side("Width", width, (typed) => `${letter}${typed}${between}${height}${after}`)}
          {shape.suffix.includes("h") &&
            side("Height", height, (typed) => `${letter}${width}${between}${typed}${after}`)}
        </div>
      )}
      <ErrorText text={error.value} />
    </Section>
  );
}
