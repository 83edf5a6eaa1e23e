import { signal } from "@preact/signals";
import * as v from "valibot";
import { Collection } from "../../shell/documents/collection";
import type { Scope } from "../../shell/scope";
import type { EngineClient, EngineConnection } from "./engine";

const RuleSchema = v.object({ text: v.string() });

/** Patterns know a rule by the `name` inside its text. Its `title` in Your work is the user's to change. */
interface StoredRule {
  id: string;
  title: string;
  name: string;
  text: string;
}

/** The rule files that the user has given the page, in which the names of rules are looked up. */
export class RuleFiles {
  readonly list = signal<StoredRule[]>([]);
  private readonly stored: Collection<{ text: string }>;

  constructor(
    private readonly scope: Scope,
    private readonly engine: EngineClient,
  ) {
    this.stored = new Collection(scope, "rule", { version: 1, parse: (raw) => v.parse(RuleSchema, raw) });
  }

  /** Sends the files, and again whenever any tab changes them. */
  async start(worker: EngineConnection): Promise<void> {
    await this.send(worker);
    const update = () => this.scope.notices.perform(() => this.engine.transaction((it) => this.send(it)));
    this.scope.own(this.stored.items.subscribe(update));
  }

  async send(worker: EngineConnection): Promise<void> {
    const items = await this.stored.loaded();
    const names = await worker.query((api) => api.setRuleFiles(items.map(({ content }) => content.text)));
    this.list.value = items.map(({ id, name, content }, index) => ({
      id,
      title: name,
      name: names[index] ?? name,
      ...content,
    }));
  }

  has(text: string): boolean {
    return this.list.peek().some((rule) => rule.text === text);
  }

  /**
   * Keeps a file that is known to work. A different file of the same name goes to the bin, and patterns that use it
   * carry their own copy. Resolves to whether there was one.
   */
  async keep(worker: EngineConnection, name: string, text: string): Promise<boolean> {
    await this.send(worker);
    const replaced = this.list.peek().filter((it) => it.name.toLowerCase() === name.toLowerCase() && it.text !== text);
    // Revision 0 means that storage refused it, and then the stored one must stay.
    const isStored = this.has(text) || (await this.stored.add(name, { text })).revision > 0;
    if (isStored) for (const { id } of replaced) await this.stored.bin(id);
    await this.send(worker);
    return replaced.length > 0;
  }

  /** Gives the present pattern a rule of the list or of the bin. */
  async use(id: string): Promise<void> {
    await this.stored.restore(id);
    const name = await this.engine.transaction(async (worker) => {
      await this.send(worker);
      const rule = this.list.peek().find((it) => it.id === id);
      if (!rule) throw new Error("that rule file is damaged");
      await this.keep(worker, rule.name, rule.text);
      return rule.name;
    });
    const change = (mayDrop: boolean) => this.engine.command((api) => api.changeRule({ automaton: name }, mayDrop));
    const dropped = await change(false);
    const extras = { action: { label: "Drop them", run: () => change(true) }, until: () => this.engine.revision.value };
    if (dropped) this.scope.notices.notify("warning", `${name} would drop ${dropped} of the cells.`, extras);
  }
}
