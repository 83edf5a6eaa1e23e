import { Download, Plus, Trash2, Upload } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Button, IconButton } from "../../shell/controls/buttons";
import { Section } from "../../shell/controls/parts";
import { useKept } from "../../shell/data/use-kept";
import { formatMoment } from "../../shell/text";
import { Badge } from "../badge";
import { type NamedChampion, nameOf } from "../state/champion";
import { BUILT_IN } from "../state/library";
import { importFiles } from "../state/opening";
import { halt } from "../state/playback";
import { addPlayer, players, replacePlayer } from "../state/roster";
import { restore, slot } from "../state/session";
import { MOST_PLAYERS } from "../state/setup";
import { exportShelf, loadShelf, shelf, unshelve } from "../state/shelf";
import { pickFiles } from "./pick-files";

function Entry({
  champion,
  summary,
  children,
}: {
  champion: NamedChampion;
  summary?: string;
  children?: ComponentChildren;
}) {
  const { name } = champion;
  const seatAt = (index: number) => {
    halt();
    if (index < players.value.length) replacePlayer(index, champion);
    else addPlayer(champion);
  };
  const seats = Array.from({ length: Math.min(players.value.length + 1, MOST_PLAYERS) }, (_, index) => index);
  return (
    <li>
      <div class="grow">
        <bdi class="name">{name}</bdi>
        {summary && <p class="soft">{summary}</p>}
      </div>
      {seats.map((index) => {
        const label = `Seat ${name} as player ${index + 1}`;
        const isSeated = players.value[index]?.champion.value.source === champion.source;
        return (
          <button
            key={index}
            type="button"
            class="seat-choice"
            aria-label={label}
            data-tip={label}
            aria-pressed={isSeated}
            onClick={() => seatAt(index)}
          >
            {isSeated ? (
              <Badge player={index + 1} />
            ) : index < players.value.length ? (
              index + 1
            ) : (
              <Plus size={14} aria-hidden />
            )}
          </button>
        );
      })}
      {children}
    </li>
  );
}

function SetAside() {
  const battles = useKept(slot);
  if (battles.length === 0) return null;
  return (
    <Section title="Battles set aside">
      <ul class="entries" data-testid="set-aside">
        {battles.map((kept) => (
          <li key={kept.key}>
            <div class="grow">
              <bdi class="name">{kept.value.players.map(nameOf).join(" vs ")}</bdi>
              <p class="soft">{formatMoment(kept.savedAt)}</p>
            </div>
            <Button command={{ label: "Restore", run: () => restore(kept.value) }} />
            <IconButton command={{ label: "Discard", icon: Trash2, run: () => slot.discard(kept) }} />
          </li>
        ))}
      </ul>
    </Section>
  );
}

/** The user's champions, and those that come with the page. */
export default function ShelfTab() {
  useEffect(() => void loadShelf(), []);
  return (
    <>
      <SetAside />
      <Section title="Your champions">
        {shelf.value.length === 0 && (
          <p class="soft">Save a champion from the Code tab, or import files, to keep it here.</p>
        )}
        <ul class="entries" data-testid="shelf">
          {shelf.value.map((champion) => (
            <Entry key={champion.name} champion={champion}>
              <IconButton command={{ label: `Delete ${champion.name}`, icon: Trash2, run: () => unshelve(champion) }} />
            </Entry>
          ))}
        </ul>
        <div class="row">
          <Button command={{ label: "Import", icon: Upload, run: () => pickFiles(importFiles, true) }} />
          <Button
            command={{ label: "Export all", icon: Download, enabled: () => shelf.value.length > 0, run: exportShelf }}
          />
        </div>
      </Section>
      <Section title="Built in">
        <ul class="entries">
          {BUILT_IN.map((champion) => (
            <Entry key={champion.name} champion={champion} summary={champion.summary} />
          ))}
        </ul>
      </Section>
    </>
  );
}
