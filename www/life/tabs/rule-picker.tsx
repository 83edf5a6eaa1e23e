import type { ExtraStates } from "#wasm/life-page";
import { Field, SelectField } from "../../shell/controls/fields";
import { Options, Section } from "../../shell/controls/parts";
import { facts } from "../state/engine";
import type { RuleFiles } from "../state/rule-files";
import { CommitField } from "./commit-field";
import { type PickerProps, useRuleChange } from "./rule-change";

const EXTRA_STATES: [ExtraStates, string][] = [
  ["none", "None"],
  ["history", "History"],
  ["super", "Super"],
  ["investigator", "Investigator"],
];

export function RulePicker({ rule, ruleFiles, ...props }: PickerProps & { rule: string; ruleFiles: RuleFiles }) {
  const { apply, error, question } = useRuleChange(props);
  const { automaton, extraStates } = props.player.ruleForm.value ?? {};
  const own = ruleFiles.list.value.map(({ title, name }) => ["Your rule files", title, name] as const);
  const named = [...facts.value.namedRules, ...own];
  return (
    <Section title="Rule">
      <Field label="Named rule">
        {(control) => (
          <select
            {...control}
            value={named.some(([, , spelling]) => spelling === automaton) ? automaton : ""}
            onChange={(event) => apply({ automaton: event.currentTarget.value })}
          >
            <option value="" hidden>
              Another rule
            </option>
            {[...new Set(named.map(([group]) => group))].map((group) => (
              <optgroup key={group} label={group}>
                <Options choices={named.filter((each) => each[0] === group).map(([, name, rule]) => [rule, name])} />
              </optgroup>
            ))}
          </select>
        )}
      </Field>
      <CommitField label="Rule string" error={error} class="mono" value={rule} onCommit={(whole) => apply({ whole })} />
      {extraStates && (
        <SelectField
          label="Extra states"
          value={extraStates}
          choices={EXTRA_STATES}
          onChange={(extraStates) => apply({ extraStates })}
        />
      )}
      {question}
    </Section>
  );
}
