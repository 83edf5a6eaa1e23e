import type { Part, View, WholeFormat } from "zeroplayer";
import { number, optional, record, text } from "../shell/shape";
import { ask, change, playing } from "./engine";

/** What an autosave or a share link holds, in version 1. */
export interface Work {
  /** A pattern file's text, in any format. */
  pattern: string;
  /** The timeline's first generation, if that is an earlier one. */
  start?: string;
  view: View;
}

export const parseWork = record<Work>({
  pattern: text,
  start: optional(text),
  view: record<View>({ x: text, y: text, zoom: number() }),
});

export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

export async function patternText(part: Part, format: WholeFormat): Promise<string> {
  const bytes = await ask((engine) => engine.save(part, format));
  return new TextDecoder().decode(bytes);
}

/** With `afresh`, undo cannot go back past it. */
export async function openWork({ pattern, start, view }: Work, afresh = false): Promise<void> {
  playing.value = false;
  await change((engine) => engine.open(encode(pattern), { start, view, afresh }));
}
