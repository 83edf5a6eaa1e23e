/** A Markdown row: the count of samples, their median, 95th percentile and worst, and the target. */
export function row(what: string, times: number[], target = ""): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1);
  return `| ${what} | ${times.length} | ${at(0.5)} | ${at(0.95)} | ${at(1)} | ${target} |`;
}
