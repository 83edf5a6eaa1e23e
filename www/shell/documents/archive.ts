import { download } from "../files";
import { counted } from "../text";
import { readArchive, writeArchives } from "./archive-format";
import { type Document, type Header, newId, titleOf } from "./document";
import { documents } from "./store";

const MAX_NAMED = 20;

/**
 * Downloads the documents of some kinds, or all with the bin's, as they are stored now by any tab. If some cannot be
 * read, it downloads the rest and then rejects with their names.
 */
export async function exportDocuments(fileName: string, kinds?: string[]): Promise<void> {
  const headers = (await documents.list(kinds)).filter((it) => !it.isScratch && !(kinds && it.binnedAt));
  const unread: string[] = [];
  const read = (header: Header) => documents.read(header.id).catch(() => void unread.push(`“${titleOf(header)}”`));
  const all = (await Promise.all(headers.map(read))).filter((document) => document !== undefined);
  const named = unread.slice(0, MAX_NAMED).join(", ") + (unread.length > MAX_NAMED ? " and others" : "");
  const fault =
    documents.failure.peek() === "not available"
      ? "the browser's storage could not be read"
      : named && `${counted(unread.length, "document")} could not be read: ${named}`;
  if (fault && all.length === 0) throw new Error(`nothing was exported, since ${fault}`);
  const files = writeArchives(all);
  for (const [index, file] of files.entries()) {
    download(`${fileName}${files.length > 1 ? `-${index + 1}` : ""}.json`, file, "application/json");
  }
  if (fault) throw new Error(`the file holds only ${counted(all.length, "document")}, since ${fault}`);
}

/** A stored document with the same last edit, however it has been renamed or looked at since, or else with the same content. */
async function twinOf(document: Document, here: Header[]): Promise<Header | undefined> {
  const { kind, name, writer, changedAt } = document;
  const twin = here.find((it) => it.kind === kind && it.writer === writer && it.changedAt === changedAt);
  if (twin) return twin;
  const content = JSON.stringify(document.content);
  for (const header of here.filter((it) => it.kind === kind && it.name === name)) {
    if (JSON.stringify((await documents.read(header.id).catch(() => undefined))?.content) === content) return header;
  }
}

/** Adds the documents of an exported file, but for those already here, and replaces none. Resolves to a summary. */
export async function importDocuments(file: File): Promise<string> {
  const arrivals = await readArchive(file);
  const here = (await documents.list()).filter(({ isScratch }) => !isScratch);
  const ids = new Set(here.map(({ id }) => id));
  let added = 0;
  for (const document of arrivals) {
    const twin = await twinOf(document, here);
    if (twin && (!twin.binnedAt || document.binnedAt)) continue;
    // It keeps its id if it can, so that two imports at once write one record.
    const id = ids.has(document.id) ? newId() : document.id;
    ids.add(id);
    if (twin) await documents.amend(twin.id, { binnedAt: undefined });
    else await documents.save({ ...document, id, revision: 0 }, "edit");
    added++;
  }
  const known = added < arrivals.length ? ` Left out ${arrivals.length - added} that you already have.` : "";
  return `Imported ${counted(added, "document")}.${known}`;
}
