import { useSignal, useSignalEffect } from "@preact/signals";
import { messageOf } from "../../shell/text";
import { attempt, settled, watch } from "../state/engine";

/** A rule without its grid, and the grid's suffix without its colon. */
export interface RuleParts {
  bare: string;
  grid: string;
}

export const rule = watch((now) => now.rule);

export function partsOf(text = ""): RuleParts {
  const [bare = "", grid = ""] = text.split(":");
  return { bare, grid };
}

/** The rule last asked for, until the status shows it. An edit that follows at once must build on this one. */
let asked: { text: string } | undefined;

/** Edits the rule, and keeps a refusal to show beside the field until the rule next changes. */
export function useRuleEditor() {
  const error = useSignal<string | undefined>(undefined);
  useSignalEffect(() => {
    if (rule.value) error.value = undefined;
  });
  const editRule = async (edit: (parts: RuleParts) => RuleParts): Promise<void> => {
    const { bare, grid } = edit(partsOf(asked?.text ?? rule.peek()));
    const request = { text: grid ? `${bare}:${grid}` : bare };
    asked = request;
    try {
      await attempt({ setRule: request.text });
      error.value = undefined;
      await settled();
    } catch (refusal) {
      error.value = messageOf(refusal);
    }
    if (asked === request) asked = undefined;
  };
  return { error, editRule };
}
