// The one file that holds all of a person's work. Version 1 exported only the shelf, in a format of its own.
import * as v from "valibot";
import { type Document, DocumentSchema } from "./document";
import { shelfDocuments } from "./version-1";

const FORMAT = "zeroplayer-work";
const SHELF_FORMAT = "zeroplayer-corewar-shelf";
const VERSION = 1;
/** A browser's longest string is a little longer. */
const MAX_ARCHIVE_MIB = 500;

const Head = v.looseObject({ format: v.picklist([FORMAT, SHELF_FORMAT]), version: v.pipe(v.number(), v.minValue(1)) });

/** One file, unless the documents are too large to be read back as one. */
export function writeArchives(documents: Document[]): Blob[] {
  const head = `{"format":"${FORMAT}","version":${VERSION},"documents":[\n`;
  const files: Blob[][] = [[]];
  let size = 0;
  for (const document of documents) {
    const entry = new Blob([JSON.stringify(document)]);
    if (size > 0 && size + entry.size > (MAX_ARCHIVE_MIB - 1) << 20) [files[files.length], size] = [[], 0];
    files.at(-1)?.push(entry);
    size += entry.size + 2;
  }
  return files.map((entries) => new Blob([head, ...entries.flatMap((entry) => [",\n", entry]).slice(1), "\n]}\n"]));
}

/** The contents are checked when they are opened. */
export async function readArchive(file: File): Promise<Document[]> {
  let cause = "it is damaged, or was not exported from Zeroplayer";
  try {
    if (file.size > MAX_ARCHIVE_MIB << 20) cause = `it is larger than ${MAX_ARCHIVE_MIB} MiB`;
    else {
      const { format, version, documents, champions } = v.parse(Head, JSON.parse(await file.text()));
      if (version > VERSION) cause = "it comes from a newer release of Zeroplayer";
      else return format === FORMAT ? v.parse(v.array(DocumentSchema), documents) : shelfDocuments(champions);
    }
  } catch {
    // The parser's own words would mean nothing to the user.
  }
  throw new Error(`could not import ${file.name}: ${cause}`);
}
