import type { WholeFormat } from "zeroplayer";
import { LinkTooLarge, MOST_LINK_BYTES } from "../../shell/data/link-format";
import { makeLink } from "../../shell/data/links";
import { ShareDialog } from "../../shell/dialogs/share-dialog";
import { settled } from "../state/engine";
import { patternText } from "../state/pattern-text";
import type { Work } from "../state/work";
import { saveFile } from "./saving";

/** RLE makes the shorter link for most patterns, and macrocell for the large and regular. */
async function shareLink(): Promise<string> {
  const { view, population } = await settled();
  const formats: WholeFormat[] = Number(population) < MOST_LINK_BYTES ? ["rle", "macrocell"] : ["macrocell"];
  const attempts = await Promise.allSettled(
    formats.map(async (format) =>
      makeLink("life", { pattern: await patternText("whole", format), view } satisfies Work),
    ),
  );
  const links = attempts.flatMap((made) => (made.status === "fulfilled" ? [made.value] : []));
  const [shortest] = links.sort((a, b) => a.length - b.length);
  if (!shortest) throw new LinkTooLarge();
  return shortest;
}

export default function LifeShareDialog() {
  return (
    <ShareDialog
      description="The link opens this pattern, with its rule, generation and view."
      createLink={shareLink}
      saveFile={() => saveFile("macrocell", true)}
    />
  );
}
