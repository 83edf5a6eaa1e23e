import type { Part, WholeFormat } from "zeroplayer";
import { ask, change, playing } from "./engine";
import type { Work } from "./work";

export async function patternText(part: Part, format: WholeFormat): Promise<string> {
  const bytes = await ask((engine) => engine.save(part, format));
  return new TextDecoder().decode(bytes);
}

/** With `afresh`, undo cannot go back past it. */
export async function openWork({ pattern, start, view }: Work, afresh = false): Promise<void> {
  playing.value = false;
  await change((engine) => engine.open(pattern, { start, view, afresh }));
}
