import * as v from "valibot";
import type { LifeDocument, PatternFormat } from "#wasm/life-page";
import type { Format } from "../../shell/documents/document";

const ViewSchema = v.object({ x: v.string(), y: v.string(), zoom: v.pipe(v.number(), v.finite()) });

/** `hasTypedScript` marks one that was stored while a script was being typed, and before it was carried out. */
export type StoredLife = LifeDocument & { hasTypedScript?: boolean };

/** A pattern, and the timeline's first generation if that is an earlier one. */
const Version1 = v.pipe(
  v.object({ pattern: v.string(), start: v.nullish(v.string()), view: ViewSchema }),
  v.transform(({ pattern, start, view }): LifeDocument => {
    const patterns = start ? [start, pattern] : [pattern];
    return { keyframes: patterns.map((pattern) => ({ kind: "cells", pattern })), view, hasOldScripts: true };
  }),
);

const ScriptSchema = v.object({ clock: v.string(), x: v.string(), y: v.string(), commands: v.string() });

const Version3 = v.object({
  keyframes: v.pipe(
    v.array(
      v.object({ kind: v.picklist(["cells", "rule", "cache"]), pattern: v.string(), script: v.optional(ScriptSchema) }),
    ),
    v.nonEmpty(),
  ),
  generation: v.optional(v.string()),
  end: v.optional(v.string()),
  about: v.optional(v.object({ name: v.string(), author: v.string(), comments: v.string() })),
  view: v.optional(ViewSchema),
  tracking: v.optional(v.picklist(["off", "fit", "follow", "script"])),
  source: v.optional(v.custom<PatternFormat>((name) => typeof name === "string")),
  hasOldScripts: v.optional(v.boolean()),
  hasTypedScript: v.optional(v.boolean()),
});

/** It has the same shape, but its scripts had other meanings. The engine rewrites them as it opens the document. */
const Version2 = v.pipe(
  Version3,
  v.transform((document): LifeDocument => ({ ...document, hasOldScripts: true })),
);

/** What documents and share links hold. */
export const LIFE_FORMAT: Format<StoredLife> = {
  version: 3,
  parse: (raw, version) => v.parse(version === 1 ? Version1 : version === 2 ? Version2 : Version3, raw),
};
