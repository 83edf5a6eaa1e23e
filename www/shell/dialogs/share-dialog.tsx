import { useSignal } from "@preact/signals";
import { Check, Copy, Download } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { copyText } from "../clipboard";
import { Button } from "../controls/buttons";
import { Field, FOR_COPYING } from "../controls/fields";
import { messageOf } from "../text";
import { useDerived } from "../use-derived";
import { Dialog } from "./dialog";

interface Props {
  /** One sentence on what the link carries. */
  description: string;
  /** The link is made again whenever this changes. */
  revision?: unknown;
  createLink(): Promise<string>;
  /** Offered when there can be no link. */
  saveFile(): unknown;
  /** Other ways to share. */
  children?: ComponentChildren;
}

/** Shows a share link ready to copy, or says why there is none and offers the file. */
export function ShareDialog({ description, revision, createLink, saveFile, children }: Props) {
  const made = useDerived(revision, () =>
    createLink().then(
      (link) => ({ link, refusal: "" }),
      (error) => ({ link: "", refusal: messageOf(error) }),
    ),
  );
  const { link = "", refusal } = made ?? {};
  const copyError = useSignal<string | undefined>(undefined);
  const copiedLink = useSignal<string | undefined>(undefined);

  const copy = async () => {
    try {
      await copyText(link);
      copiedLink.value = link;
    } catch {
      copyError.value = "The browser keeps the clipboard closed. Select the link and copy it yourself.";
    }
  };
  const looks = copiedLink.value === link ? { label: "Copied", icon: Check } : { label: "Copy link", icon: Copy };
  const copyLink = { ...looks, enabled: () => link !== "", run: copy };
  return (
    <Dialog title="Share">
      {refusal ? (
        <p role="alert">{refusal} Send the file instead.</p>
      ) : (
        <>
          <p class="soft">{description} Nothing is uploaded: it is all in the link.</p>
          <Field label="Link" error={copyError.value}>
            {(control) => <input {...control} {...FOR_COPYING} value={link} />}
          </Field>
        </>
      )}
      <div class="row end">
        <Button primary command={refusal ? { label: "Download the file", icon: Download, run: saveFile } : copyLink} />
      </div>
      {children}
    </Dialog>
  );
}
