import { Download } from "lucide-preact";
import type { Results } from "#wasm/corewar-page";
import { ARROWS } from "../../shell/commands";
import { Button } from "../../shell/controls/buttons";
import { Section } from "../../shell/controls/parts";
import { useNotices } from "../../shell/notice-list";
import { formatCount } from "../../shell/text";
import { shareOf } from "../format";
import { matchFinder, outcomeFor, type ResultProps, replay } from "./results";
import { Stale } from "./stale";

const MARKS = { won: "W", lost: "L", drawn: "=", unfinished: "!" };
const VERBS = { won: "beat", lost: "lost to", drawn: "drew with", unfinished: "hit the process limit with" };

/** The ranking, and beside it every match. It is one stop for the Tab key, and arrows move within it. */
function Matrix({ battle, record, results }: Pick<ResultProps, "battle" | "record"> & { results: Results }) {
  const { report } = useNotices();
  const { ranking } = results;
  const matchOf = matchFinder(results);
  const nameAt = (entrant: number) => record.lineup.entrants[entrant]?.name;
  const hasDraws = ranking.some((standing) => standing.draws);
  const hasUnfinished = ranking.some((standing) => standing.unfinished > 0);

  const moveWithArrows = (event: KeyboardEvent & { currentTarget: HTMLElement }, row: number, column: number) => {
    const [right, down] = ARROWS[event.key] ?? [];
    if (down === undefined || right === undefined) return;
    event.preventDefault();
    const table = event.currentTarget.closest("table");
    table?.querySelector<HTMLElement>(`[data-place="${row + down} ${column + right}"]`)?.focus();
  };

  const cell = (first: number, second: number, row: number, column: number) => {
    const match = matchOf(first, second);
    const outcome = match && outcomeFor(match, first);
    const label = outcome
      ? `${nameAt(first)} ${VERBS[outcome]} ${nameAt(second)} in ${formatCount(match?.cycles ?? 0)} cycles`
      : `${nameAt(first)} against ${nameAt(second)}: not played`;
    return (
      <td key={second}>
        <button
          type="button"
          class={outcome}
          aria-label={label}
          data-tip={label}
          data-place={`${row} ${column}`}
          tabIndex={row + column === 0 ? 0 : -1}
          onKeyDown={(event) => moveWithArrows(event, row, column)}
          onClick={() => replay(battle, record, [first, second]).catch(report)}
        >
          {outcome ? MARKS[outcome] : "·"}
        </button>
      </td>
    );
  };

  return (
    <div class="matrix">
      <table data-testid="ranking">
        <thead>
          <tr class="caption">
            <th scope="col">Champion</th>
            <th scope="col">Won</th>
            <th scope="col">Lost</th>
            {hasDraws && <th scope="col">Drawn</th>}
            {hasUnfinished && <th scope="col">Limit</th>}
            {ranking.map(({ entrant }) => (
              <th key={entrant} scope="col" data-tip={nameAt(entrant)}>
                <bdi class="name">{nameAt(entrant)}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ranking.map(({ entrant, rank, wins, losses, draws, unfinished }, row) => (
            <tr key={entrant}>
              <th scope="row">
                <span class="name">
                  <span class="soft">{rank}</span> <bdi>{nameAt(entrant)}</bdi>
                </span>
              </th>
              <td>{wins}</td>
              <td>{losses}</td>
              {hasDraws && <td>{draws}</td>}
              {hasUnfinished && <td>{unfinished}</td>}
              {ranking.map((other, column) => cell(entrant, other.entrant, row, column))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function RankingResults({ record, rules, stale, battle }: ResultProps) {
  const { results, lineup, played, total } = record;
  if (!results) return null;
  const exportCsv = async () => (await import("./csv")).exportCsv(results, lineup.entrants);
  return (
    <Section title={played < total ? `Cancelled after ${shareOf(record)}` : "Ranking"}>
      <p class="soft" data-testid="ranking-rules">
        Played under {rules}.
      </p>
      <Stale reason={stale} />
      <Matrix battle={battle} record={record} results={results} />
      <p class="soft">
        Each row is player 1 against each column: W won, L lost, = drawn, ! hit the process limit. Click one to watch
        it.
      </p>
      <div class="row">
        <Button command={{ label: "Export CSV", icon: Download, run: exportCsv }} />
      </div>
    </Section>
  );
}
