import Papa from "papaparse";
import type { NamedChampion, Results, Standing } from "#wasm/corewar-page";
import { download } from "../../shell/files";
import { matchFinder, outcomeFor } from "./results";

/** A spreadsheet would run a text that starts like this, unless an apostrophe comes first. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

/** The ranking, and beside it each champion's results as player 1. */
export function exportCsv(results: Results, entrants: NamedChampion[]): void {
  const { ranking } = results;
  const matchOf = matchFinder(results);
  const cell = (first: number, second: number) => {
    const match = matchOf(first, second);
    return match ? outcomeFor(match, first).replace("unfinished", "limit") : "";
  };
  const nameAt = (entrant: number) => entrants[entrant]?.name ?? "";
  const opponents = ranking.map(({ entrant }) => `against ${nameAt(entrant)}`);
  const header = ["rank", "champion", "wins", "losses", "draws", "unfinished", ...opponents];
  const rowOf = ({ rank, entrant, wins, losses, draws, unfinished }: Standing) => {
    const outcomes = ranking.map((other) => cell(entrant, other.entrant));
    return [rank, nameAt(entrant), wins, losses, draws, unfinished, ...outcomes];
  };
  const rows = [header, ...ranking.map(rowOf)];
  const csv = Papa.unparse(rows, { quotes: (value) => typeof value === "string", escapeFormulae: FORMULA });
  // The byte-order mark tells Excel that it is UTF-8.
  download("tournament.csv", `${Papa.BYTE_ORDER_MARK}${csv}\r\n`, "text/csv");
}
