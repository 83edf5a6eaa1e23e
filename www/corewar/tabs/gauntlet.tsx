import type { PlayedBattle } from "#wasm/corewar-page";
import { Section } from "../../shell/controls/parts";
import { useNotices } from "../../shell/notice-list";
import { formatCount } from "../../shell/text";
import { shareOf } from "../format";
import { outcomeFor, type ResultProps, replay } from "./results";
import { Stale } from "./stale";

const VERBS = { won: "Beat", lost: "Lost to", drawn: "Drew with", unfinished: "Unfinished with" };

/** One champion's results against a field, and how they differ from its last version's. It is entrant 0. */
export function GauntletResults({ record, rules, stale, battle }: ResultProps) {
  const { report } = useNotices();
  const { lineup, results, changes, played, total } = record;
  const matches = results?.battles ?? [];
  const changed = new Set(changes?.map(({ players }) => `${players}`));
  const notWon = matches.filter((match) => outcomeFor(match, 0) !== "won");
  const count = (when: "before" | "after") => changes?.filter((change) => change[when] === "won").length;
  const item = (match: PlayedBattle) => {
    const [seat, outcome] = [match.players.indexOf(0), outcomeFor(match, 0)];
    const watch = () => replay(battle, record, match.players, seat).catch(report);
    return (
      <li key={`${match.players}`}>
        <button type="button" class="row spread" data-tip="Replay it" onClick={watch}>
          <span class={`name ${outcome}`}>
            {VERBS[outcome]} <bdi>{lineup.entrants[match.players[1 - seat] ?? 0]?.name}</bdi>
          </span>{" "}
          <span class="soft">
            as player {seat + 1}, in {formatCount(match.cycles)} cycles
          </span>
        </button>
      </li>
    );
  };
  return (
    <>
      <Section title={played < total ? `Cancelled after ${shareOf(record)}` : "Result"}>
        <p data-testid="gauntlet-score">
          <strong>
            <bdi>{lineup.entrants[0]?.name}</bdi> won {shareOf({ played: played - notWon.length, total: played })}
          </strong>{" "}
          <span class="soft">under {rules}.</span>
        </p>
        <Stale reason={stale} />
      </Section>
      {changes && (
        <Section title={`Since the last version: ${count("after")} gained, ${count("before")} lost`}>
          {changed.size === 0 && <p class="soft">No result has changed.</p>}
          <ul class="meetings" data-testid="changes">
            {matches.filter(({ players }) => changed.has(`${players}`)).map(item)}
          </ul>
        </Section>
      )}
      {notWon.length > 0 && (
        <Section title="Not won">
          <ul class="meetings" data-testid="losses">
            {notWon.map(item)}
          </ul>
        </Section>
      )}
    </>
  );
}
