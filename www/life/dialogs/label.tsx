import { useSignal } from "@preact/signals";
import { TextField } from "../../shell/controls/fields";
import { FormDialog } from "../../shell/dialogs/form-dialog";
import type { Parts } from "../parts";

/** How far above the selection a label's middle is, in CSS pixels. */
const GAP = 16;

type Props = Parts<"engine" | "player" | "document">;

export default function LabelDialog({ engine, player, document: { description } }: Props) {
  const text = useSignal("");
  const add = async () => {
    const area = await engine.query((api) => api.region("selection"));
    // A script ends at a word that is "]]", even between quotes.
    const words = text.value.trim().replaceAll("\\", "/").replaceAll('"', '\\"').replaceAll("]]", "] ]");
    if (!area || !words) throw new Error("type the label first");
    const { pixels, scale } = player.screen.magnification.peek();
    const zoom = pixels / 2 ** scale;
    const [originX = 0, originY = 0] = player.status.peek()?.scriptOrigin ?? [];
    const x = (Number(area.left) + Number(area.right)) / 2 - originX;
    const y = Number(area.top) - Math.ceil(GAP / zoom + 0.5) - originY;
    const command = `[[ LABEL ${x} ${y} ${zoom < 1 ? -Math.round(1 / zoom) : Number(zoom.toFixed(1))} "${words}" ]]`;
    const { comments = "" } = description.about.peek() ?? {};
    await description.change({ comments: `${comments}\n${command}`.trimStart() });
  };
  return (
    <FormDialog title="Label the selection" verb="Add" submit={add}>
      <TextField label="Label" autofocus value={text.value} onInput={(typed) => (text.value = typed)} />
      <p class="soft">It is kept in the pattern's comments, as a LifeViewer script. Edit it or take it out there.</p>
    </FormDialog>
  );
}
