// What must be written at once, even as the page closes. That rules out IndexedDB, which may drop an unfinished write.
import * as v from "valibot";
import { attempt, contentOf, type Document, DocumentSchema, type Format } from "./document";
import { documents } from "./store";

const DraftSchema = v.object({
  ...DocumentSchema.entries,
  content: v.looseObject({}),
  hasEdit: v.boolean(),
  seenName: v.optional(v.string()),
});

/** Changes that were not yet stored when their tab closed. The content's fields replace those that are stored. */
type Draft = Document<object> & { hasEdit: boolean; seenName?: string };

/** Which document of a kind this tab shows, and the drafts of that kind. */
export class TabMemory {
  private readonly shownKey: string;
  private readonly draftKey: string;

  constructor(kind: string) {
    this.shownKey = `zeroplayer/${kind}/shown`;
    this.draftKey = `zeroplayer/${kind}/draft/`;
  }

  /** The ids that this tab, and then any tab, last showed. */
  shown(): string[] {
    const ids = attempt(() => [sessionStorage, localStorage].map((storage) => storage.getItem(this.shownKey)));
    return ids?.filter((id) => id !== null) ?? [];
  }

  show(id: string): void {
    attempt(() => {
      for (const storage of [sessionStorage, localStorage]) storage.setItem(this.shownKey, id);
    });
  }

  /** Returns whether there was room. */
  keepDraft(draft: Draft): boolean {
    const keep = () => {
      localStorage.setItem(this.draftKey + draft.writer, JSON.stringify(draft));
      sessionStorage.setItem(this.draftKey, draft.writer);
      return true;
    };
    return attempt(keep) ?? false;
  }

  dropDraft(writer: string): void {
    attempt(() => localStorage.removeItem(this.draftKey + writer));
  }

  /** Moves the drafts into the store. Resolves to the id of the one that this tab left before it was reloaded. */
  async storeDrafts(format: Format<object>): Promise<string | undefined> {
    let own: string | undefined;
    for (const key of attempt(() => Object.keys(localStorage))?.filter((key) => key.startsWith(this.draftKey)) ?? []) {
      const draft = attempt(() => v.parse(DraftSchema, JSON.parse(localStorage.getItem(key) ?? "")));
      // The draft stays for the next visit if its document cannot be read now.
      const stored = draft && (await documents.read(draft.id).catch(() => null));
      if (!draft || stored === null) continue;
      const { hasEdit, seenName, ...document } = draft;
      const base = stored?.version === draft.version ? attempt(() => contentOf(stored, format)) : undefined;
      const whole = { ...document, content: { ...base, ...draft.content } };
      if (attempt(() => contentOf(whole, format))) {
        const { id } = await documents.save(whole, hasEdit ? "edit" : "move", seenName);
        if (draft.writer === sessionStorage.getItem(this.draftKey)) own = id;
      }
      if (!documents.failure.peek() && draft.version <= format.version) this.dropDraft(draft.writer);
    }
    return own;
  }
}
