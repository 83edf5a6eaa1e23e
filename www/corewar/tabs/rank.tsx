import { computed, signal } from "@preact/signals";
import { Download, Swords, Upload } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Button } from "../../shell/controls/buttons";
import { Toggle } from "../../shell/controls/fields";
import { Section } from "../../shell/controls/parts";
import { formatCount } from "../../shell/text";
import type { NamedChampion } from "../state/champion";
import { BUILT_IN } from "../state/library";
import { importFiles } from "../state/opening";
import { players } from "../state/roster";
import { loadShelf, shelf } from "../state/shelf";
import { cancelTournament, runTournament, type Tournament, tournament } from "../state/tournament";
import { exportCsv } from "./csv";
import { Matrix } from "./matrix";
import { pickFiles } from "./pick-files";

/** Sources that the user has unticked, so that any new champion is in. */
const leftOut = signal(new Set<string>());

/** Everyone who could enter, each source once. */
const candidates = computed(() => {
  const seated = players.value.map((player) => ({ ...player.champion.value, name: player.name.value }));
  const all: NamedChampion[] = [...shelf.value, ...BUILT_IN, ...seated];
  const firsts = new Map(all.toReversed().map((champion) => [champion.source, champion]));
  return all.filter((champion) => firsts.get(champion.source) === champion);
});

function Entrants() {
  const entrants = candidates.value.filter(({ source }) => !leftOut.value.has(source));
  const toggle = (source: string) => {
    const next = new Set(leftOut.value);
    if (!next.delete(source)) next.add(source);
    leftOut.value = next;
  };
  const isEveryone = entrants.length === candidates.value.length;
  const toggleAll = () => (leftOut.value = new Set(isEveryone ? entrants.map(({ source }) => source) : []));
  const start = {
    label: `Play ${formatCount(entrants.length * (entrants.length - 1) || 0)} battles`,
    icon: Swords,
    enabled: () => entrants.length > 1 && (!tournament.value || tournament.value.ranking !== undefined),
    run: () => runTournament(entrants),
  };
  return (
    <Section title="Entrants">
      <div class="entrants">
        {candidates.value.map(({ name, source }) => (
          <Toggle key={source} label={name} checked={!leftOut.value.has(source)} onChange={() => toggle(source)} />
        ))}
      </div>
      <div class="row wrap">
        <Button primary command={start} testId="start-tournament" />
        <Button command={{ label: isEveryone ? "None" : "All", run: toggleAll }} />
        <Button command={{ label: "Add files", icon: Upload, run: () => pickFiles(importFiles, true) }} />
      </div>
    </Section>
  );
}

function Results({ state }: { state: Tournament }) {
  const { played, total, ranking } = state;
  const count = `${formatCount(played)} of ${formatCount(total)} battles`;
  if (!ranking) {
    return (
      <Section title={count}>
        <div class="row">
          <progress aria-label="Battles played" value={played} max={total} />
          <Button command={{ label: "Cancel", run: cancelTournament }} />
        </div>
      </Section>
    );
  }
  return (
    <Section title={played < total ? `Cancelled after ${count}` : "Ranking"}>
      <Matrix state={state} ranking={ranking} />
      <p class="soft">
        Each row is player 1 against each column: W won, L lost, ! hit the process limit. Click one to watch it.
      </p>
      <div class="row">
        <Button command={{ label: "Export CSV", icon: Download, run: () => exportCsv(state) }} />
      </div>
    </Section>
  );
}

/** A round robin over any set of champions. */
export default function RankTab() {
  useEffect(() => void loadShelf(), []);
  return (
    <>
      <Entrants />
      {tournament.value && <Results state={tournament.value} />}
    </>
  );
}
