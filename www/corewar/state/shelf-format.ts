// The shelf as it is stored, and as the file that it exports to.

import { anything, list, oneOf, record, text, whole } from "../../shell/data/shape";
import { championFields, type NamedChampion } from "./champion";

const FORMAT = "zeroplayer-corewar-shelf";
export const SHELF_VERSION = 1;
const MOST_FILE_MIB = 64;

export const parseShelf = list(record<NamedChampion>({ ...championFields, name: text }));
const parseHeader = record({ format: oneOf([FORMAT]), version: whole(1), champions: anything });

export function writeShelfFile(champions: NamedChampion[]): string {
  return JSON.stringify({ format: FORMAT, version: SHELF_VERSION, champions }, null, 2);
}

/** The champions in a file that `writeShelfFile` made. */
export async function readShelfFile(file: File): Promise<NamedChampion[]> {
  let cause = "it is damaged, or is not an exported shelf";
  try {
    if (file.size > MOST_FILE_MIB << 20) cause = `it is larger than ${MOST_FILE_MIB} MiB`;
    else {
      const { version, champions } = parseHeader(JSON.parse(await file.text()));
      if (version <= SHELF_VERSION) return parseShelf(champions);
      cause = "it comes from a newer release of Zeroplayer";
    }
  } catch {
    // The parser's own words would mean nothing to the user.
  }
  throw new Error(`could not import ${file.name}: ${cause}`);
}
