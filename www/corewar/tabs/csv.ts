import { download } from "../../shell/files";
import { outcomeOf, type Tournament } from "../state/tournament";

/** A spreadsheet would run a text that starts like a formula, unless an apostrophe comes first. */
function csvField(value: string | number): string {
  if (typeof value === "number") return String(value);
  const inert = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(value) ? `'${value}` : value;
  return `"${inert.replaceAll('"', '""')}"`;
}

/** The ranking, and beside it each champion's results as player 1. */
export function exportCsv({ entrants, bouts, ranking = [] }: Tournament): void {
  const nameAt = (entrant: number) => entrants[entrant]?.name ?? "";
  const rows = [
    ["rank", "champion", "wins", "losses", "unfinished", ...ranking.map((it) => `against ${nameAt(it.entrant)}`)],
    ...ranking.map(({ rank, entrant, wins, losses, unfinished }) => [
      ...[rank, nameAt(entrant), wins, losses, unfinished],
      ...ranking.map((other) => outcomeOf(bouts[entrant]?.[other.entrant]) ?? ""),
    ]),
  ];
  // The byte-order mark tells Excel that it is UTF-8.
  download("tournament.csv", `\ufeff${rows.map((row) => `${row.map(csvField).join(",")}\r\n`).join("")}`, "text/csv");
}
