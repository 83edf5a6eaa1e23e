import { useSignal } from "@preact/signals";
import type { Command } from "../../shell/commands";
import { Button } from "../../shell/controls/buttons";
import { TextField } from "../../shell/controls/fields";
import { FormDialog } from "../../shell/dialogs/form-dialog";
import { closeDialog } from "../../shell/dialogs/opened";
import type { Player } from "../viewer/player";

export default function GoToDialog({ player, renumber }: { player: Player; renumber: Command }) {
  const run = () => {
    closeDialog();
    renumber.run();
  };
  const text = useSignal("");
  return (
    <FormDialog title="Go to generation" verb="Go" submit={() => player.seek({ goTo: text.value })}>
      <TextField label="Generation" autofocus value={text.value} onInput={(typed) => (text.value = typed)} />
      <p class="soft">
        Such as <code>5000</code>, <code>1e12</code> or <code>2^40</code>. With a sign, as in <code>+100</code>, it
        counts from here.
      </p>
      {renumber.enabled?.() && (
        <div class="row">
          <Button command={{ ...renumber, run }} />
        </div>
      )}
    </FormDialog>
  );
}
