import * as v from "valibot";

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
/** Milliseconds since 1970, within what a `Date` holds. */
const time = v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15));

export const HeaderSchema = v.object({
  id: v.pipe(v.string(), v.regex(/^[\w-]{1,64}$/)),
  /** "life", "corewar", "champion" and so on. */
  kind: v.string(),
  /** Of the content's format. */
  version: count,
  name: v.string(),
  changedAt: time,
  /** False for what was only opened. */
  isEdited: v.boolean(),
  /** Set on an unedited blank, lesson step or welcome. It survives a reload, but is not listed, and goes when it is left. */
  isScratch: v.optional(v.boolean()),
  /** Rises with each stored edit. It is 0 until the document is first stored. */
  revision: count,
  /** Tells one tab's run of edits from another's. */
  writer: v.string(),
  binnedAt: v.optional(time),
  thumbnail: v.optional(v.pipe(v.string(), v.startsWith("data:image/png;base64,"))),
});

export const DocumentSchema = v.object({ ...HeaderSchema.entries, content: v.unknown() });

/** All that the list needs of a document. It is stored apart from the content, which may be large. */
export type Header = v.InferOutput<typeof HeaderSchema>;

/** Whatever a person made, opened or changed. The content is plain JSON. */
export interface Document<Content = unknown> extends Header {
  content: Content;
}

/** How the content of one kind of document is stored. */
export interface Format<Content> {
  /** The one that is written. */
  version: number;
  /** Checks content of this or any earlier version, and brings it up to date. Throws if it is damaged. */
  parse(raw: unknown, version: number): Content;
}

/** `crypto.randomUUID` is missing on plain HTTP. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("-");
}

export function newHeader(kind: string, version: number, name = ""): Header {
  return { id: newId(), kind, version, name, changedAt: Date.now(), isEdited: false, revision: 0, writer: newId() };
}

export function headerOf({ content: _, ...header }: Document): Header {
  return header;
}

export function titleOf({ name }: Pick<Header, "name">): string {
  return name.trim() || "Untitled";
}

/** Gives nothing if `use` throws, as web storage does where it is switched off or full. */
export function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function contentOf<Content>(document: Document, format: Format<Content>): Content {
  if (document.version > format.version) throw new Error("it comes from a newer release of Zeroplayer");
  try {
    return format.parse(document.content, document.version);
  } catch (cause) {
    throw new Error("it is damaged", { cause });
  }
}
