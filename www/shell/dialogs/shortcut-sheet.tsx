import { commandGroups, keyLabel } from "../commands";
import { Section } from "../controls/parts";
import { Dialog } from "./dialog";

/** The first shortcut stands for its synonyms, and "Arrows" for all four. */
function printed(keys: string[]): string[] {
  const isArrows = keys.length === 4 && keys.every((key) => key.includes("Arrow"));
  return keys.slice(0, 1).map((key) => (isArrows ? key.replace(/Arrow\w+/, "Arrows") : key));
}

/** Every shortcut that is bound at the moment. */
export default function ShortcutSheet() {
  return (
    <Dialog title="Shortcuts" wide>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="shortcuts" tabIndex={0}>
        {commandGroups.value.map(({ title, commands }) => (
          <Section key={title} title={title}>
            <dl class="facts">
              {commands
                .filter((command) => command.keys?.length)
                .map(({ label, keys }) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      {printed(keys ?? []).map((key) => (
                        <kbd key={key}>{keyLabel(key)}</kbd>
                      ))}
                    </dd>
                  </div>
                ))}
            </dl>
          </Section>
        ))}
      </div>
    </Dialog>
  );
}
