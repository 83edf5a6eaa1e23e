import { optional, record, text } from "../../shell/shape";
import { engine, fetchRules } from "./engine";

/** A champion as it is stored and sent. */
export interface Champion {
  source: string;
  /** The file itself in base64, where the source does not give the same bytes. */
  file?: string;
}

/** A champion on its way to a seat. */
export interface Newcomer extends Champion {
  /** Whether the user can get it again, as from a file. */
  hasCopy?: boolean;
}

/** A champion in a list. */
export interface NamedChampion extends Champion {
  name: string;
}

function base64(value: unknown): string {
  const encoded = text(value);
  atob(encoded);
  return encoded;
}

export const championFields = { source: text, file: optional(base64) };
export const parseChampion = record<Champion>(championFields);

/** What the assembler or the VM is given. */
export function bytesOf({ source, file }: Champion): Uint8Array {
  return file ? Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)) : new TextEncoder().encode(source);
}

/** The name that a source gives, even one that does not assemble. */
export function nameOf({ source }: Champion): string {
  return /^\s*\.name\s*"([^"]{0,128})/m.exec(source)?.[1]?.trim() || "Unnamed";
}

/** Why a champion cannot fight, if it cannot. */
export function refusalOf(champion: Champion): Promise<string | undefined> {
  return engine.call((api) => api.refusalOf(bytesOf(champion)));
}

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
    const kept = isFaithful ? undefined : btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const champion = { source, file: kept };
    return { ...champion, fileName: file.name, hasCopy: true, omissions, refusal: await refusalOf(champion) };
  } catch (cause) {
    throw new Error(`could not open ${file.name}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}
