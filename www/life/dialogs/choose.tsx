import { Dialog } from "../../shell/dialogs/dialog";
import { closeDialog } from "../../shell/dialogs/opened";
import type { Choice } from "../state/opening";
import { Card, Cards } from "../tabs/card";

/** Larger patterns are listed without a picture, which would take as long as opening them. */
const MAX_PICTURED_BYTES = 1 << 18;

export default function ChooseDialog({ candidates, take }: Choice) {
  return (
    <Dialog title="Choose a pattern">
      <Cards>
        {candidates.map((candidate, index) => (
          <Card
            key={index}
            pattern={candidate.text.length <= MAX_PICTURED_BYTES ? candidate.text : undefined}
            title={candidate.label}
            open={() => {
              closeDialog();
              return take(candidate);
            }}
          />
        ))}
      </Cards>
    </Dialog>
  );
}
