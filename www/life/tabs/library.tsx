import "./library.css";
import { signal } from "@preact/signals";
import { Stamp, Trash2 } from "lucide-preact";
import { IconButton } from "../../shell/controls/buttons";
import { Section } from "../../shell/controls/parts";
import { useKept } from "../../shell/data/use-kept";
import { notify, perform } from "../../shell/notices";
import { isPhone } from "../../shell/panel";
import { capitalised, formatMoment } from "../../shell/text";
import { slot } from "../state/autosave";
import { stamp } from "../state/clipboard";
import { openText } from "../state/documents";
import { act, play } from "../state/engine";
import { speeds } from "../state/pace";
import { openWork } from "../state/pattern-text";
import { panel } from "../state/ui";
import { CATEGORIES, type Entry, ruleName, search } from "./catalogue";
import { Thumbnail } from "./thumbnail";

const query = signal("");
const category = signal("");

/** On a phone the panel hides half of what was just chosen. */
function reveal(): void {
  if (isPhone()) panel.open.value = false;
}

function race(): void {
  speeds.change(Infinity);
  act({ track: "fit" });
  play();
}

function Card({ entry }: { entry: Entry }) {
  const { text, name, author, description, claim, rule } = entry;
  const open = async () => {
    if ((await openText(text, name)) && entry.category === "growth") {
      notify("info", `${name} has a far future.`, { action: { label: "Race to it", run: race }, topic: "file" });
    }
    reveal();
  };
  return (
    <li class="card">
      <button type="button" data-tip={description} onClick={() => perform(open)}>
        <Thumbnail pattern={text} />
        <span>
          <strong>{name}</strong>
          <span>{capitalised(claim.replace(/^\w+ with (?=period)/, ""))}</span>
          <span>{[rule !== "B3/S23" && ruleName(rule), author].filter(Boolean).join(" · ")}</span>
        </span>
      </button>
      <IconButton command={{ label: `Stamp ${name}`, icon: Stamp, run: () => stamp(text, name).then(reveal) }} />
    </li>
  );
}

/** Work that a link or another tab would have overwritten. */
function EarlierWork() {
  const kept = useKept(slot);
  if (kept.length === 0) return null;
  return (
    <Section title="Your earlier work">
      <ul class="cards">
        {kept.map((record) => {
          const name = /^#N (.*)/m.exec(record.value.pattern)?.[1] ?? "Untitled";
          const open = () => openWork(record.value).then(reveal);
          return (
            <li key={record.key} class="card">
              <button type="button" onClick={() => perform(open)}>
                <Thumbnail pattern={record.value.pattern} />
                <span>
                  <strong>{name}</strong>
                  <span>{formatMoment(record.savedAt)}</span>
                </span>
              </button>
              <IconButton command={{ label: `Delete your ${name}`, icon: Trash2, run: () => slot.discard(record) }} />
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

function Results() {
  const found = search(query.value).filter((entry) => !category.value || entry.category === category.value);
  if (found.length === 0) return <p class="soft">No pattern matches. Try a name, a discoverer, a rule or a period.</p>;
  const groups: [string, Entry[]][] = query.value.trim()
    ? [[`${found.length} found`, found]]
    : Object.entries(CATEGORIES).map(([id, title]) => [title, found.filter((entry) => entry.category === id)]);
  return (
    <>
      {groups
        .filter(([, entries]) => entries.length > 0)
        .map(([title, entries], index) => (
          <Section key={index} title={title}>
            <ul class="cards">
              {entries.map((entry) => (
                <Card key={entry.name} entry={entry} />
              ))}
            </ul>
          </Section>
        ))}
    </>
  );
}

export default function LibraryTab() {
  return (
    <>
      <div class="row library-search">
        <input
          type="search"
          aria-label="Search the library"
          placeholder="Search patterns"
          value={query.value}
          onInput={(event) => (query.value = event.currentTarget.value)}
        />
        <select
          aria-label="Kind"
          value={category.value}
          onChange={(event) => (category.value = event.currentTarget.value)}
        >
          <option value="">All kinds</option>
          {Object.entries(CATEGORIES).map(([id, title]) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </div>
      <EarlierWork />
      <Results />
    </>
  );
}
