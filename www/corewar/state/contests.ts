import { computed, effect, signal } from "@preact/signals";
import * as v from "valibot";
import type { ContestField, ContestKind, ContestPlan, ContestRecord, MatchResult } from "#wasm/corewar-page";
import { Preference } from "../../shell/data/preference";
import { Collection } from "../../shell/documents/collection";
import { contentOf, type Document } from "../../shell/documents/document";
import type { Scope } from "../../shell/scope";
import { causeOf, counted } from "../../shell/text";
import { WorkerClient } from "../../shell/workers/client";
import { runOnAllCores } from "../../shell/workers/pool";
import { CONTEST_FORMAT } from "./formats";
import type { Inspector } from "./inspector";
import type { Roster } from "./roster";
import { type Client, spawn } from "./workers";

const KINDS = ["ranking", "gauntlet", "tuner"] as const;
const MAX_LISTED = 8;
/** Each may need the memory of a battle at the process limit. */
const MAX_WORKERS = 8;
const ChoicesSchema = v.object({ kind: v.picklist(KINDS), leftOut: v.array(v.string()), seed: v.number() });

function titleOf({ lineup: { kind, entrants } }: ContestRecord): string {
  if (kind === "ranking") return `Ranking of ${counted(entrants.length, "champion")}`;
  return `${kind === "gauntlet" ? "Gauntlet" : "Tuning"} of ${entrants[0]?.name}`;
}

/** Many battles, away from the arena. One contest runs at a time, and the last of each kind is kept as a document. */
export class Contests {
  readonly choices = new Preference("corewar-contests", ChoicesSchema, { kind: "ranking", leftOut: [], seed: 1 });
  readonly kind = computed<ContestKind>(() => this.choices.value.value.kind);
  /** Up to date only while it is watched. */
  readonly field = signal<ContestField | undefined>(undefined);
  readonly ticked = computed(() => {
    const leftOut = new Set(this.choices.value.value.leftOut);
    return this.field.value?.candidates.filter(({ key }) => !leftOut.has(key)) ?? [];
  });
  readonly record = computed(() => this.recordOf(this.kind.value)?.content);
  readonly progress = signal<{ played: number; total: number } | undefined>(undefined);
  /** Whether the tuner is still looking, and can be told to make do with what it has. */
  readonly isSearching = signal(false);
  private readonly records: Collection<ContestRecord>;
  /** The id of a result that was chosen in Your work. */
  private readonly opened = signal<string | undefined>(undefined);
  private job: { scheduler: Client; cancel: AbortController } | undefined;

  constructor(
    private readonly scope: Scope,
    private readonly roster: Roster,
    private readonly inspector: Inspector,
  ) {
    this.records = new Collection(scope, "contest", CONTEST_FORMAT);
    void this.choices.load();
    scope.own(() => this.cancel());
  }

  /** Keeps `field` up to date until the returned function is called. */
  watch(): () => void {
    return effect(() => {
      void this.plan();
      if (!this.roster.state.value) return;
      // The plan is read again when the call has its turn, since the players may have changed by then.
      this.roster.worker
        .query((api) => api.field(this.plan()))
        .then((it) => (this.field.value = it), this.scope.notices.report);
    });
  }

  open(document: Document): void {
    this.choices.change({ kind: contentOf(document, CONTEST_FORMAT).lineup.kind });
    this.opened.value = document.id;
  }

  cancel(): void {
    this.job?.cancel.abort();
  }

  async endSearch(): Promise<void> {
    this.isSearching.value = false;
    await this.job?.scheduler.query((api) => api.endSearch());
  }

  /** Plays a contest of the chosen kind, unless one is running. */
  async start(): Promise<void> {
    if (this.job) return;
    const { notify, withdraw } = this.scope.notices;
    const [plan, cancel] = [this.plan(), new AbortController()];
    const scheduler: Client = new WorkerClient(spawn, this.scope.ended);
    this.job = { scheduler, cancel };
    this.progress.value = { played: 0, total: 0 };
    const until = () => this.roster.worker.revision.value;
    for (const topic of ["left out", "cut short"]) withdraw(topic);
    try {
      const lineup = await this.roster.worker.query((api) => api.lineup(plan));
      const leftOut = await scheduler.query((api) => api.beginContest(lineup, this.choices.value.peek().seed));
      const details = leftOut.slice(0, MAX_LISTED);
      if (details[0])
        notify("warning", `Left out ${counted(leftOut.length, "champion")}:`, { topic: "left out", details, until });
      this.isSearching.value = plan.kind === "tuner";
      await this.play(scheduler, cancel.signal).catch((error) =>
        notify("error", `The battles were cut short: ${causeOf(error)}.`, { topic: "cut short", until }),
      );
      await this.store(scheduler, plan.kind);
    } finally {
      cancel.abort();
      scheduler.stop();
      [this.job, this.progress.value, this.isSearching.value] = [undefined, undefined, false];
    }
  }

  private plan(): ContestPlan {
    const earlier = KINDS.flatMap((kind) => this.recordOf(kind)?.content.lineup ?? []);
    return { ...this.choices.value.value, challenger: this.inspector.edited.value?.id ?? 0, earlier };
  }

  private recordOf(kind: ContestKind): Document<ContestRecord> | undefined {
    const all = this.records.items.value.filter(({ content }) => content.lineup.kind === kind);
    return all.find(({ id }) => id === this.opened.value) ?? all.toSorted((a, b) => b.changedAt - a.changedAt)[0];
  }

  /** The scheduler decides what is played and keeps score, and a worker on each core plays. */
  private play(scheduler: Client, cancel: AbortSignal): Promise<void> {
    const idle: (() => void)[] = [];
    const work = async (worker: Client) => {
      for (let result: MatchResult | undefined; ; ) {
        const step = await scheduler.query((api) => api.stepContest(result));
        if (result) for (const wake of idle.splice(0)) wake();
        if (!step || cancel.aborted || step.played === step.total) return;
        const { next, played, total } = step;
        this.progress.value = { played, total };
        // The tuner has nothing to hand out until the last result of a round is in.
        if (!next) await new Promise<void>((wake) => idle.push(wake));
        result = next && (await worker.query((api) => api.playMatch(next)));
      }
    };
    return runOnAllCores(spawn, work, cancel, MAX_WORKERS);
  }

  /** A result replaces the last of its kind, unless the user has given that a name. */
  private async store(scheduler: Client, kind: ContestKind): Promise<void> {
    await this.records.loaded();
    const last = this.recordOf(kind);
    const record = await scheduler.query((api) => api.contestRecord(kind === "gauntlet" ? last?.content : undefined));
    if (!record?.played || (kind === "tuner" && record.played < record.total)) return;
    if (last && last.name === titleOf(last.content)) await this.records.replace(last, titleOf(record), record);
    else await this.records.add(titleOf(record), record);
    this.opened.value = undefined;
  }
}
