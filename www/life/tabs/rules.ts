import { useSignal, useSignalEffect } from "@preact/signals";
import { messageOf } from "../../shell/text";
import { attempt, watch } from "../state/engine";

/** The rule without its grid, and the grid's suffix without its colon. */
export const bareRule = watch((now) => now.rule.split(":")[0]);
export const gridSuffix = watch((now) => now.rule.split(":")[1] ?? "");

/** Sets the rule, and keeps a refusal to show beside the field until the rule next changes. */
export function useRuleSetter() {
  const error = useSignal<string | undefined>(undefined);
  useSignalEffect(() => {
    if (`${bareRule.value}${gridSuffix.value}`) error.value = undefined;
  });
  const setRule = async (rule: string, suffix: string | undefined): Promise<void> => {
    try {
      await attempt({ setRule: suffix ? `${rule}:${suffix}` : rule });
      error.value = undefined;
    } catch (refusal) {
      error.value = messageOf(refusal);
    }
  };
  return { error, setRule };
}
