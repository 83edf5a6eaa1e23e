import type { GridShape, RuleChange } from "#wasm/life-page";
import { ErrorText, SelectField } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { formatCount } from "../../shell/text";
import { CommitField } from "./commit-field";
import { type PickerProps, useRuleChange } from "./rule-change";

const SHAPES = {
  unbounded: "Unbounded plane",
  torus: "Torus",
  shiftedTorus: "Shifted torus",
  horizontalTube: "Horizontal tube",
  verticalTube: "Vertical tube",
  plane: "Bounded plane",
  kleinBottle: "Klein bottle",
  crossSurface: "Cross-surface",
  sphere: "Sphere",
} satisfies Record<GridShape, string>;

export function GridPicker(props: PickerProps) {
  const { apply, error, question } = useRuleChange(props);
  const { shape = "unbounded", width, height } = props.player.ruleForm.value ?? {};
  const side = (label: string, length: number | undefined, change: (typed: string) => RuleChange) =>
    length !== undefined && (
      <CommitField label={label} inputMode="numeric" value={formatCount(length)} onCommit={(it) => apply(change(it))} />
    );
  return (
    <Section title="Grid">
      <SelectField
        label="Shape"
        value={shape}
        choices={Object.entries(SHAPES) as [GridShape, string][]}
        onChange={(shape) => apply({ shape })}
      />
      {shape !== "unbounded" && (
        <div class="row">
          {side("Width", width, (width) => ({ width }))}
          {side("Height", height, (height) => ({ height }))}
        </div>
      )}
      <ErrorText text={error} />
      {question}
    </Section>
  );
}
