/** Prints a Markdown table, and an empty line after it. */
export function printTable(heads: string[], lines: string[][]): void {
  for (const cells of [heads, heads.map(() => "---"), ...lines]) console.log(`| ${cells.join(" | ")} |`);
  console.log();
}
