import { anything, number, type Parser, record, text, whole } from "./shape";

/** What is stored under a slot's key. */
export interface Stored<T> {
  version: number;
  /** Tells one tab's run of saves from another's. */
  writer: string;
  savedAt: number;
  value: T;
}

const envelope = record<Stored<unknown>>({ version: whole(1), writer: text, savedAt: number, value: anything });

/** Gives nothing for a record that is damaged, or newer than `version`. */
export function readStored<T>(raw: unknown, version: number, parse: Parser<T>): Stored<T> | undefined {
  try {
    const stored = envelope(raw);
    return stored.version > version ? undefined : { ...stored, value: parse(stored.value) };
  } catch {
    return undefined;
  }
}
