import { type Command, commandGroups, keyLabel } from "../commands";
import { type FactRow, Facts } from "../controls/facts";
import { Section } from "../controls/parts";
import { Dialog } from "./dialog";

/** The first shortcut stands for its synonyms, and "Arrows" for all four. */
function printed(keys: string[]): string {
  const [first = ""] = keys;
  const isArrows = keys.length === 4 && keys.every((key) => key.includes("Arrow"));
  return keyLabel(isArrows ? first.replace(/Arrow\w+/, "Arrows") : first);
}

function rowsOf(commands: Command[]): FactRow[] {
  return commands.flatMap(({ label, keys }) => (keys?.length ? [[label, <kbd key={label}>{printed(keys)}</kbd>]] : []));
}

/** Every shortcut that is bound at the moment. */
export default function ShortcutSheet() {
  return (
    <Dialog title="Shortcuts" wide>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="shortcuts" tabIndex={0}>
        {commandGroups.value.map(({ title, commands }) => (
          <Section key={title} title={title}>
            <Facts rows={rowsOf(commands)} />
          </Section>
        ))}
      </div>
    </Dialog>
  );
}
