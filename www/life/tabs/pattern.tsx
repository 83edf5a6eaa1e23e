import { useSignal, useSignalEffect } from "@preact/signals";
import { Check, LibraryBig, PencilLine } from "lucide-preact";
import type { About } from "zeroplayer";
import { Button, IconButton } from "../../shell/controls/buttons";
import { Field } from "../../shell/controls/fields";
import { reportError } from "../../shell/notices";
import { filing } from "../commands";
import { act, ask, watch } from "../state/engine";
import { panel } from "../state/ui";
import { GridPicker } from "./grid-picker";
import { RulePicker } from "./rule-picker";

const edits = watch((now) => now.edits);
const run = watch((now) => now.run);

/** The library's own tags are for the library tab. */
const TAGS = /^(Category|Claim): .*$/gm;
/** A line end that only wrapped a paragraph to its file's width. */
const WRAP = /(?<=.{60})\n(?=[\p{L}(])/gu;

function AboutForm({ about, onDone }: { about: About; onDone(): void }) {
  const draft = useSignal(about);
  const bind = (name: keyof About) => ({
    value: draft.value[name],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      (draft.value = { ...draft.value, [name]: currentTarget.value }),
    onChange: () => act({ describe: draft.value }),
  });
  return (
    <div class="section">
      <Field label="Name">{(control) => <input {...control} {...bind("name")} />}</Field>
      <Field label="Author">{(control) => <input {...control} {...bind("author")} />}</Field>
      <Field label="Comments">{(control) => <textarea {...control} {...bind("comments")} rows={6} />}</Field>
      <div class="row end">
        <Button command={{ label: "Done", icon: Check, run: onDone }} />
      </div>
    </div>
  );
}

function Description() {
  const about = useSignal<(About & { description: string }) | undefined>(undefined);
  /** The run whose description is being edited: opening another pattern closes the form. */
  const editing = useSignal<number | undefined>(undefined);
  useSignalEffect(() => {
    if (edits.value !== undefined) ask((engine) => engine.about()).then((found) => (about.value = found), reportError);
  });
  if (!about.value) return null;
  if (editing.value === run.value) return <AboutForm about={about.value} onDone={() => (editing.value = undefined)} />;
  const { name, author, description } = about.value;
  const prose = description.replace(TAGS, "").replace(WRAP, " ").trim();
  return (
    <section class="section">
      <div class="about">
        <div>
          <h2 data-testid="name">{name || "Untitled"}</h2>
          {author && <p class="soft">{author}</p>}
        </div>
        <IconButton
          command={{ label: "Edit the name and comments", icon: PencilLine, run: () => (editing.value = run.value) }}
        />
      </div>
      {prose && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <p class="description" data-testid="description" tabIndex={0}>
          {prose}
        </p>
      )}
      <div class="row wrap">
        <Button command={filing.identify} />
        <Button command={{ label: "Browse patterns", icon: LibraryBig, run: () => panel.show("library") }} />
      </div>
    </section>
  );
}

export default function PatternTab() {
  return (
    <>
      <Description />
      <RulePicker />
      <GridPicker />
    </>
  );
}
