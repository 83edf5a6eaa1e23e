import { useEffect, useMemo } from "preact/hooks";
import type { ExactFormat } from "#wasm/life-page";
import { copyText } from "../../shell/clipboard";
import { Button } from "../../shell/controls/buttons";
import { Field } from "../../shell/controls/fields";
import { LinkTooLarge, MAX_LINK_BYTES } from "../../shell/data/link-format";
import { Derived } from "../../shell/derived";
import { ShareDialog } from "../../shell/dialogs/share-dialog";
import { useLife } from "../context";
import type { LifeSession } from "../session/session";
import { saveFile, usePause } from "./saving";

/** RLE makes the shorter link for most patterns, and macrocell for the large and regular. */
export async function shareLink(life: LifeSession): Promise<string> {
  const { view, population } = await life.settled();
  const formats: ExactFormat[] = Number(population) < MAX_LINK_BYTES ? ["rle", "macrocell"] : ["macrocell"];
  const attempts = await Promise.allSettled(
    formats.map(async (format) => {
      const pattern = await life.ask((engine) => engine.save("whole", format));
      return life.documents.work.link({ keyframes: [{ kind: "cells", pattern }], view });
    }),
  );
  const links = attempts.flatMap((made) => (made.status === "fulfilled" ? [made.value] : []));
  const [shortest] = links.sort((a, b) => a.length - b.length);
  if (!shortest) throw new LinkTooLarge();
  return shortest;
}

/** More is better put in a file, for the element's `src`. */
const MAX_EMBEDDED = 1 << 20;

async function embedCode(life: LifeSession): Promise<string> {
  const { population } = await life.settled();
  const pattern = await life.ask((engine) =>
    engine.save("whole", Number(population) < MAX_EMBEDDED ? "rle" : "macrocell"),
  );
  if (pattern.length > MAX_EMBEDDED) return "";
  const script = Object.assign(document.createElement("script"), {
    type: "module",
    src: new URL("embed.js", location.href),
  });
  const escaped = Object.assign(document.createElement("p"), { textContent: pattern }).innerHTML;
  return `${script.outerHTML}\n<zeroplayer-life autoplay>\n${escaped}</zeroplayer-life>`;
}

function EmbedCode() {
  const life = useLife();
  const code = useMemo(() => new Derived<string>(() => life.revision.value), [life]);
  useEffect(() => void code.compute(() => embedCode(life).catch(() => "")), [life.revision.value]);
  const copy = async () => {
    await copyText(code.current ?? "");
    life.notices.notify("info", "The code is copied.");
  };
  return (
    <details>
      <summary>Put it in your own page</summary>
      {code.current === "" ? (
        <p class="soft">
          It is too large to paste into a page. Save it, and give the file's address as the element's src.
        </p>
      ) : (
        <div class="section">
          <Field label="Code to embed">
            {(control) => (
              <textarea
                {...control}
                class="mono"
                readOnly
                rows={4}
                value={code.current ?? ""}
                onFocus={(event) => event.currentTarget.select()}
              />
            )}
          </Field>
          <div class="row">
            <Button command={{ label: "Copy the code", enabled: () => Boolean(code.current), run: copy }} />
          </div>
        </div>
      )}
    </details>
  );
}

export default function LifeShareDialog() {
  const life = useLife();
  usePause(life);
  return (
    <ShareDialog
      description="The link opens this pattern, with its rule, generation and view."
      revision={life.revision.value}
      createLink={() => shareLink(life)}
      saveFile={() => saveFile(life, "macrocell", true)}
    >
      <EmbedCode />
    </ShareDialog>
  );
}
