import { useSignal } from "@preact/signals";
import { Check, Copy, Download } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Button } from "../controls/buttons";
import { Field } from "../controls/fields";
import { messageOf } from "../text";
import { Dialog } from "./dialog";

interface Props {
  /** One sentence on what the link carries. */
  description: string;
  /** Pass a constant. */
  createLink(): Promise<string>;
  /** Offered when there can be no link. */
  saveFile(): unknown;
}

/** Shows a share link ready to copy, or says why there is none and offers the file. */
export function ShareDialog({ description, createLink, saveFile }: Props) {
  const link = useSignal("");
  const refusal = useSignal("");
  const copyError = useSignal<string | undefined>(undefined);
  const copied = useSignal(false);
  useEffect(() => {
    createLink().then(
      (made) => (link.value = made),
      (error: unknown) => (refusal.value = messageOf(error)),
    );
  }, [createLink, link, refusal]);

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link.value);
      copied.value = true;
    } catch {
      copyError.value = "The browser keeps the clipboard closed. Select the link and copy it yourself.";
    }
  };
  const copyLink = {
    label: copied.value ? "Copied" : "Copy link",
    icon: copied.value ? Check : Copy,
    enabled: () => link.value !== "",
    run: copy,
  };
  return (
    <Dialog title="Share">
      {refusal.value ? (
        <p role="alert">{refusal.value} Send the file instead.</p>
      ) : (
        <>
          <p class="soft">{description} Nothing is uploaded: it is all in the link.</p>
          <Field label="Link" error={copyError.value}>
            {(control) => (
              <input
                {...control}
                class="mono"
                readOnly
                value={link.value}
                onFocus={(event) => event.currentTarget.select()}
              />
            )}
          </Field>
        </>
      )}
      <div class="row end">
        <Button
          primary
          command={refusal.value ? { label: "Download the file", icon: Download, run: saveFile } : copyLink}
        />
      </div>
    </Dialog>
  );
}
