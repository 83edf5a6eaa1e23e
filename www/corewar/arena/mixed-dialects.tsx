import { Button } from "../../shell/controls/buttons";
import type { Parts } from "../parts";

/** The offer to convert, while the players are not all of one dialect. */
export function MixedDialects({ roster, battle }: Parts<"roster" | "battle">) {
  const mixture = roster.state.value?.mixture;
  if (!mixture) return null;
  return (
    <div class="mixed" role="status" data-testid="mixed">
      <p>{mixture}. A battle takes one.</p>
      <div class="row wrap">
        {roster.references.value.map(({ dialect, school }) => (
          <Button
            key={dialect}
            command={{ label: `Convert to ${school}`, run: () => battle.reseat({ kind: "convert", dialect }) }}
          />
        ))}
      </div>
    </div>
  );
}
