import { Field } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { watch } from "../state/engine";
import { CommitInput } from "./commit-input";
import { PRESETS } from "./presets";
import { bareRule, gridSuffix, useRuleSetter } from "./rules";

const rule = watch((now) => now.rule);
const PRESET_RULES = Object.values(PRESETS).flatMap(Object.values);

export function RulePicker() {
  const { error, setRule } = useRuleSetter();
  const preset = PRESET_RULES.includes(bareRule.value) ? bareRule.value : "";
  return (
    <Section title="Rule">
      <Field label="Named rule">
        {(control) => (
          <select
            {...control}
            value={preset}
            onChange={(event) => setRule(event.currentTarget.value, gridSuffix.value)}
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
          <CommitInput {...control} class="mono" value={rule.value ?? ""} onCommit={(text) => setRule(text, "")} />
        )}
      </Field>
    </Section>
  );
}
