import { commandGroups, keyLabel } from "./commands";
import { Section } from "./controls";
import { Dialog } from "./dialog";

/** Every shortcut that is bound at the moment. */
export default function ShortcutSheet({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Shortcuts" wide onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="shortcuts" tabIndex={0}>
        {commandGroups.value.map(({ title, commands }) => (
          <Section key={title} title={title}>
            <dl class="facts">
              {commands
                .filter((command) => command.keys)
                .map(({ label, keys }) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      {keys?.slice(0, 2).map((key) => (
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
