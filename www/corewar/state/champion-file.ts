import { toBase64 } from "../../shell/data/base64";
import { causeOf } from "../../shell/text";
import type { Newcomer } from "./champion";
import { engine, fetchRules, refusalOf } from "./engine";

/** A champion that has been read, with what the user should know of it. */
export interface Opened extends Newcomer {
  fileName: string;
  omissions: string[];
  /** Why it cannot fight, if it cannot. */
  refusal?: string;
}

/** Reads a `.s` or `.cor` file. A source with errors is returned, since it can be mended. */
export async function openChampion(file: File): Promise<Opened> {
  try {
    const { maxSourceSize } = await fetchRules();
    // One byte too many is enough for the refusal.
    const bytes = new Uint8Array(await file.slice(0, maxSourceSize + 1).arrayBuffer());
    const isCor = bytes[0] === 0 && bytes[1] === 0xea;
    if (/\.cor$/i.test(file.name) && !isCor) throw new Error("this is not a .cor file, which starts with 00 ea 83 f3");
    const { source, isFaithful, omissions } = await engine.call((api) => api.read(bytes));
    const kept = isFaithful ? undefined : toBase64(bytes);
    const champion = { source, file: kept };
    return { ...champion, fileName: file.name, hasCopy: true, omissions, refusal: await refusalOf(champion) };
  } catch (cause) {
    throw new Error(`could not open ${file.name}: ${causeOf(cause)}`, { cause });
  }
}
