/** Prints a row of a Markdown table. */
export function printRow(cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

/** Prints the head of a table, for rows that follow one by one. */
export function printHeads(heads: string[]): void {
  printRow(heads);
  printRow(heads.map(() => "---"));
}

/** Prints a whole table, and an empty line after it. */
export function printTable(heads: string[], lines: string[][]): void {
  printHeads(heads);
  for (const cells of lines) printRow(cells);
  console.log();
}
