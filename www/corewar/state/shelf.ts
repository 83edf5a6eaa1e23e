import { computed } from "@preact/signals";
import type { NamedChampion, ShelfLink } from "#wasm/corewar-page";
import { Collection } from "../../shell/documents/collection";
import type { Header } from "../../shell/documents/document";
import { isExport } from "../../shell/files";
import type { Scope } from "../../shell/scope";
import { counted, messageOf } from "../../shell/text";
import { CHAMPION_FORMAT, type StoredChampion } from "./formats";
import { readFiles } from "./opener";
import type { Roster } from "./roster";
import type { BattleConnection } from "./workers";

const MAX_LISTED = 8;

/** The user's champions, each a document. The worker has a copy, and decides what a save replaces. */
export class Shelf {
  private readonly collection: Collection<StoredChampion>;
  readonly list = computed<(NamedChampion & { shelved: ShelfLink })[]>(() =>
    this.collection.items.value.map(({ id, revision, name, content }) => ({
      ...content,
      name,
      shelved: { id, revision },
    })),
  );

  constructor(
    private readonly scope: Scope,
    private readonly roster: Roster,
  ) {
    this.collection = new Collection(scope, "champion", CHAMPION_FORMAT);
    // The first worker is started by the battle. One that replaces a dead one needs the shelf again.
    const workers = computed(() => roster.state.value && 1 + roster.restorations.value);
    scope.effect(() => {
      if (workers.value) roster.send({ kind: "setShelf", champions: this.list.value }).catch(scope.notices.report);
    });
  }

  /** `player` gives an id. It is asked once earlier changes of who plays are made. */
  save(player: () => number): Promise<void> {
    const { roster, collection } = this;
    return this.withCurrentShelf(async (worker) => {
      const id = player();
      const link = (saved: Header, connection?: BattleConnection) =>
        roster.send({ kind: "shelved", player: id, link: { id: saved.id, revision: saved.revision } }, connection);
      const { champion, isStoredAlready } = await worker.query((api) => api.planShelfSave(id));
      const { name, source, file, shelved } = champion;
      const origin = collection.items.peek().find((item) => item.id === shelved?.id);
      if (isStoredAlready) return this.tell(`${name} is on the shelf.`);
      const content = { source, file };
      const saved = await (origin ? collection.replace(origin, name, content) : collection.add(name, content));
      await link(saved, worker);
      const undo = origin && {
        label: "Undo",
        run: () => collection.replace(saved, origin.name, origin.content).then(link),
      };
      if (saved.revision > 0) this.tell(`${name} is on the shelf.`, undo);
    });
  }

  /** Adds champions, and those of an export. A bad file does not stop the rest. */
  async import(files: File[]): Promise<void> {
    const { notify } = this.scope.notices;
    const sources = files.filter((file) => !isExport(file));
    const failures = await this.withCurrentShelf(async (worker) => {
      const read = await readFiles(this.roster, sources);
      const { champions, failures } = await worker.query((api) => api.planShelfImport(read));
      await Promise.all(champions.map(({ name, source, file }) => this.collection.add(name, { source, file })));
      if (failures.length < read.length) this.tell(`Added ${counted(champions.length, "champion")} to the shelf.`);
      return failures.map(messageOf);
    });
    for (const file of files.filter(isExport)) {
      const { importDocuments } = await import("../../shell/documents/archive");
      await importDocuments(file).then(
        (summary) => notify("info", summary),
        (error) => failures.push(messageOf(error)),
      );
    }
    await this.collection.loaded();
    const [first, ...details] = failures.slice(0, MAX_LISTED);
    if (failures.length > MAX_LISTED) details.push(`And ${counted(failures.length - MAX_LISTED, "other file")}.`);
    if (first) notify("error", first, { topic: "import", details, until: this.unchanged() });
  }

  async bin(name: string, { id }: ShelfLink): Promise<void> {
    await this.collection.bin(id);
    await this.collection.loaded();
    this.tell(`${name} is in the bin of Your work.`, { label: "Undo", run: () => this.collection.restore(id) });
  }

  private tell(text: string, action?: { label: string; run(): unknown }): void {
    this.scope.notices.notify("info", text, { topic: "shelf", action, until: this.unchanged() });
  }

  /** For a notice that is true until the shelf or the battle next changes. */
  private unchanged(): () => boolean {
    const [list, revision] = [this.list.peek(), this.roster.worker.revision.peek()];
    return () => this.list.value === list && this.roster.worker.revision.value === revision;
  }

  private withCurrentShelf<Result>(task: (worker: BattleConnection) => Promise<Result>): Promise<Result> {
    return this.roster.worker.transaction(async (worker) => {
      await this.collection.loaded();
      await this.roster.send({ kind: "setShelf", champions: this.list.peek() }, worker);
      return task(worker);
    });
  }
}
