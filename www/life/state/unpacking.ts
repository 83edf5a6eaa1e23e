import { transfer } from "comlink";
import type { Scope } from "../../shell/scope";
import { messageOf } from "../../shell/text";
import type { PatternText } from "../workers/engine";
import type { EngineConnection } from "./engine";
import { newJobWorker } from "./jobs";
import type { RuleFiles } from "./rule-files";

/** A worker that has read more than this is ended, to give its memory back. */
const MAX_IDLE_BYTES = 1 << 20;

/** One of the patterns in a file or a post. */
export interface Candidate {
  label: string;
  text: PatternText;
  /** What it came in, for messages. */
  source: string;
  /** For a pattern that has none. */
  name?: string;
  warnings?: string[];
  /** See `OpenDocument.open`. */
  isScratch?: boolean;
}

export interface Unpacked {
  patterns: Candidate[];
  /** The rule files that are now kept. */
  rules: { name: string; text: string }[];
  /** What the user must know of the rule files: which were refused, and which replaced another. */
  remarks: string[];
}

/** Takes a file or a post apart, and keeps those of its rule files that work. */
export class Unpacker {
  private readonly jobs;

  constructor(
    scope: Scope,
    readonly ruleFiles: RuleFiles,
  ) {
    this.jobs = newJobWorker(scope.ended);
  }

  async unpack(worker: EngineConnection, content: PatternText, source: string): Promise<Unpacked> {
    const isLarge = content.length > MAX_IDLE_BYTES;
    const sent = typeof content === "string" ? content : transfer(content, [content.buffer]);
    const kept = this.ruleFiles.list.peek().map(({ text }) => text);
    const unpacked = this.jobs.query((api) => api.unpack(sent, source, kept));
    const { patterns, rules } = await unpacked.finally(() => isLarge && this.jobs.stop());
    const remarks = [];
    for (const { name, text, fault } of rules) {
      if (fault) remarks.push(`The rule ${name} is broken, and was not kept. ${messageOf(fault)}`);
      else if (await this.ruleFiles.keep(worker, name, text)) remarks.push(`Your earlier ${name} is in the bin.`);
    }
    return { patterns: patterns.map((it) => ({ ...it, source })), rules: rules.filter((it) => !it.fault), remarks };
  }
}
