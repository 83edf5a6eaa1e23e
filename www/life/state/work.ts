import type { View } from "zeroplayer";
import { number, optional, record, text } from "../../shell/data/shape";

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
  view: record<View>({ x: text, y: text, zoom: number }),
});
