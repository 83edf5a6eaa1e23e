export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An error's message, to go inside a sentence. */
export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** An error's message, as a sentence. */
export function messageOf(error: unknown): string {
  const text = causeOf(error);
  return capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");
}

export function formatCount(count: number | bigint): string {
  return count.toLocaleString("en");
}

/** Such as "1 frame" or "2,000 frames". */
export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Whether some fields hold every word of a query between them. */
export function matches(query: string, ...fields: string[]): boolean {
  const text = fields.join(" ").toLowerCase();
  const words = query.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}

export function formatMoment(time: number): string {
  return new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
