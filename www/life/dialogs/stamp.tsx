import { useSignal } from "@preact/signals";
import { TextField } from "../../shell/controls/fields";
import { FormDialog } from "../../shell/dialogs/form-dialog";
import { useNotices } from "../../shell/notice-list";
import type { Clipboard } from "../state/clipboard";

export default function StampDialog({ clipboard }: { clipboard: Clipboard }) {
  const notices = useNotices();
  const name = useSignal("");
  const keep = async () => {
    await clipboard.keepStamp(name.value.trim() || "Stamp");
    notices.notify("info", "The stamp is at the top of the library.");
  };
  return (
    <FormDialog title="Keep as a stamp" verb="Keep" submit={keep}>
      <TextField label="Name of the stamp" autofocus value={name.value} onInput={(typed) => (name.value = typed)} />
    </FormDialog>
  );
}
