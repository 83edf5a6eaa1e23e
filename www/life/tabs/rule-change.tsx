import { useSignal } from "@preact/signals";
import type { RuleChange } from "#wasm/life-page";
import { Button } from "../../shell/controls/buttons";
import { messageOf } from "../../shell/text";
import { useLife } from "../context";
import { brief } from "../numbers";

type Outcome = { revision: string } & ({ error: string } | { change: RuleChange; dropped: string });

/** Changes the rule. A refusal, or the question whether to drop cells, is shown until the pattern changes. */
export function useRuleChange(onCancel: () => void) {
  const life = useLife();
  const last = useSignal<Outcome | undefined>(undefined);
  const revision = () => `${life.status.value?.lastEdit}`;
  const apply = async (change: RuleChange, mayDrop = false): Promise<boolean> => {
    const result = await life
      .change((engine) => engine.changeRule(change, mayDrop))
      .then(
        (dropped) => (dropped === undefined ? undefined : { change, dropped }),
        (refusal) => ({ error: messageOf(refusal) }),
      );
    // The count would not hold while it runs.
    if (result && "dropped" in result && life.playing.peek()) {
      life.pause();
      return apply(change);
    }
    await life.settled();
    last.value = result && { ...result, revision: revision() };
    return !result;
  };
  const outcome = last.value && last.value.revision === revision() ? last.value : undefined;
  const question = outcome && "dropped" in outcome && (
    <div class="question" role="alert">
      <p>That would drop {brief(outcome.dropped)} of the cells.</p>
      <div class="row">
        <Button command={{ label: "Drop them", run: () => apply(outcome.change, true) }} />
        <Button command={{ label: "Keep them", run: onCancel }} />
      </div>
    </div>
  );
  return { apply, question, error: outcome && "error" in outcome ? outcome.error : undefined };
}
