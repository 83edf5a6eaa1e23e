import { Field } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { CommitInput } from "./commit-input";
import { PRESETS } from "./presets";
import { partsOf, rule, useRuleEditor } from "./rules";

const PRESET_RULES = Object.values(PRESETS).flatMap(Object.values);

export function RulePicker() {
  const { error, editRule } = useRuleEditor();
  const { bare } = partsOf(rule.value);
  const preset = PRESET_RULES.includes(bare) ? bare : "";
  return (
    <Section title="Rule">
      <Field label="Named rule">
        {(control) => (
          <select
            {...control}
            value={preset}
            onChange={(event) => editRule(({ grid }) => ({ bare: event.currentTarget.value, grid }))}
          >
            <option value="" hidden>
              Another rule
            </option>
            {Object.entries(PRESETS).map(([family, rules]) => (
              <optgroup key={family} label={family}>
                {Object.entries(rules).map(([name, text]) => (
                  <option key={name} value={text}>
                    {name}
                  </option>
                ))}
              </optgroup>
            ))}
          </select>
        )}
      </Field>
      <Field label="Rule string" error={error.value}>
        {(control) => (
          <CommitInput
            {...control}
            class="mono"
            value={rule.value ?? ""}
            onCommit={(text) => editRule(() => ({ bare: text, grid: "" }))}
          />
        )}
      </Field>
    </Section>
  );
}
