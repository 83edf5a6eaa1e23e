import { fromBase64 } from "../../shell/data/base64";
import { optional, record, ShapeError, text } from "../../shell/data/shape";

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
  try {
    fromBase64(text(value));
    return text(value);
  } catch {
    throw new ShapeError("base64");
  }
}

export const championFields = { source: text, file: optional(base64) };
export const parseChampion = record<Champion>(championFields);

/** What the assembler or the VM is given. */
export function bytesOf({ source, file }: Champion): Uint8Array {
  return file ? fromBase64(file) : new TextEncoder().encode(source);
}

/** The name that a source gives, even one that does not assemble. */
export function nameOf({ source }: Champion): string {
  return /^\s*\.name\s*"([^"]{0,128})/m.exec(source)?.[1]?.trim() || "Unnamed";
}

/** Both lists. Where they have different champions of one name, the newcomer is numbered. */
export function merged(champions: NamedChampion[], newcomers: NamedChampion[]): NamedChampion[] {
  const all = new Map(champions.map((champion) => [champion.name, champion]));
  for (const { name: wanted, source, file } of newcomers) {
    const isTaken = (name: string) =>
      all.has(name) && (all.get(name)?.source !== source || all.get(name)?.file !== file);
    let name = wanted;
    for (let copy = 2; isTaken(name); copy++) name = `${wanted} (${copy})`;
    all.set(name, { name, source, file });
  }
  return [...all.values()];
}
