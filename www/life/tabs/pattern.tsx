import { useComputed, useSignal } from "@preact/signals";
import { Check, LibraryBig, PencilLine } from "lucide-preact";
import { Fragment } from "preact";
import type { About } from "#wasm/life-page";
import { Button, IconButton } from "../../shell/controls/buttons";
import { Field } from "../../shell/controls/fields";
import { useLife, useLifeCommands } from "../context";
import { GridPicker } from "./grid-picker";
import { RulePicker } from "./rule-picker";

/** The library's own tags are for the library tab. */
const TAGS = /^(Category|Claim): .*$/gm;
/** A line end that only wrapped a paragraph to its file's width. */
const WRAP = /(?<=.{60})\n(?=[\p{L}(])/gu;

function AboutForm({ about, onDone }: { about: About; onDone(): void }) {
  const life = useLife();
  const bind = (name: keyof About) => ({
    value: about[name],
    readOnly: !life.documents.isShown.value,
    onInput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) => {
      if (name === "comments" && value.includes("[[")) life.documents.hasTypedScript = true;
      life.describe({ [name]: value }).catch(life.notices.report);
    },
  });
  return (
    <div class="section">
      <Field label="Name">{(control) => <input {...control} {...bind("name")} />}</Field>
      <Field label="Author">{(control) => <input {...control} {...bind("author")} />}</Field>
      <Field label="Comments">
        {(control) => <textarea {...control} {...bind("comments")} onChange={() => life.applyScript()} rows={6} />}
      </Field>
      <div class="row end">
        <Button command={{ label: "Done", icon: Check, run: onDone }} />
      </div>
    </div>
  );
}

function Description() {
  const [life, { filing, viewing }] = [useLife(), useLifeCommands()];
  const isEditing = useSignal(false);
  const about = life.typedAbout.value ?? life.about.value;
  if (!about) return null;
  if (isEditing.value) return <AboutForm about={about} onDone={() => (isEditing.value = false)} />;
  const ignored = life.script.value?.ignored ?? [];
  const prose = life.description.value.replace(TAGS, "").replace(WRAP, " ").trim();
  return (
    <section class="section">
      <div class="about">
        <div>
          <h2 data-testid="name">{about.name.trim() || "Untitled"}</h2>
          {about.author && <p class="soft">{about.author}</p>}
        </div>
        <IconButton
          command={{ label: "Edit the name and comments", icon: PencilLine, run: () => (isEditing.value = true) }}
        />
      </div>
      {prose && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <p class="description" data-testid="description" tabIndex={0}>
          {prose}
        </p>
      )}
      {ignored.length > 0 && (
        <p class="soft" data-testid="ignored">
          Script commands that are ignored: {ignored.join(", ")}.
        </p>
      )}
      <div class="row wrap">
        <Button command={filing.identify} />
        <Button command={{ label: "Browse patterns", icon: LibraryBig, run: () => life.panel.show("library") }} />
        <Button command={viewing.lesson} />
      </div>
    </section>
  );
}

export default function PatternTab() {
  const life = useLife();
  const rule = useComputed(() => life.status.value?.rule).value;
  const resets = useSignal(0);
  if (rule === undefined) return null;
  const reset = () => resets.value++;
  // The keys start the forms afresh: nothing that was typed for one document is shown for another.
  return (
    <Fragment key={life.timeline.value}>
      <Description />
      <RulePicker key={`rule ${resets.value}`} rule={rule} reset={reset} />
      <GridPicker key={`grid ${resets.value}`} reset={reset} />
    </Fragment>
  );
}
