// The readers that are written in TypeScript, given damaged copies of true data. `fuzz/run` runs these for longer.

import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { parseSetup } from "../../www/corewar/state/setup";
import { readShelfFile, writeShelfFile } from "../../www/corewar/state/shelf-format";
import { parseWork } from "../../www/life/state/work";
import { decodeLink, encodeLink } from "../../www/shell/data/link-format";
import { anything, type Parser } from "../../www/shell/data/shape";
import { readStored } from "../../www/shell/data/stored";
import { versionOne } from "./fixtures";

const seconds = Number(process.env.FUZZ_SECONDS ?? 0);
const effort = seconds ? { numRuns: 2 ** 30, interruptAfterTimeLimit: 1000 * seconds } : { numRuns: 300, seed: 1 };
if (seconds) test.describe.configure({ timeout: 2000 * seconds });

/** `text` with a stretch replaced. */
const spliced = (text: string) =>
  fc
    .tuple(fc.nat(text.length), fc.nat(8), fc.string({ unit: "binary-ascii", maxLength: 8 }))
    .map(([at, removed, inserted]) => text.slice(0, at) + inserted + text.slice(at + removed));

/** `value` with one part, at any depth, replaced or left out. */
function mutated(value: unknown): fc.Arbitrary<unknown> {
  const other = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.string(), fc.integer(), fc.constant(undefined));
  if (typeof value !== "object" || value === null) return other;
  const parts = Object.entries(value).map(([key, part]) =>
    mutated(part).map((changed) => Object.assign(structuredClone(value), { [key]: changed })),
  );
  return fc.oneof(other, ...parts);
}

const games: [string, Parser<unknown>][] = [
  ["life", parseWork],
  ["corewar", parseSetup],
];

for (const [game, parse] of games) {
  test(`a damaged ${game} link is refused in plain words, or holds what can be shared again`, async () => {
    const link = versionOne(`${game}-link.txt`).replace(`#${game}/`, "");
    const content = await decodeLink(link, anything);
    const read = (link: string) => decodeLink(link, parse).catch((error: Error) => error);
    const isRefusal = (result: unknown) => result instanceof Error && /^this link (is|was) /.test(result.message);
    const property = fc.asyncProperty(spliced(link), mutated(content), async (damagedLink, damagedContent) => {
      // The checksum must catch damage on the way.
      const arrived = await read(damagedLink);
      if (!isRefusal(arrived)) expect(arrived).toEqual(parse(content));
      const made = await read(await encodeLink(damagedContent));
      if (!isRefusal(made)) expect(await read(await encodeLink(made))).toEqual(made);
    });
    await fc.assert(property, effort);
  });

  test(`a damaged ${game} autosave is refused, or read as it was written`, () => {
    const property = fc.property(mutated(JSON.parse(versionOne(`${game}-autosave.json`))), (raw) => {
      const stored = readStored(raw, 1, parse);
      if (!stored) return;
      expect(stored.version).toBe(1);
      expect(readStored(stored, 1, parse)).toEqual(stored);
    });
    fc.assert(property, effort);
  });
}

test("a damaged shelf file is refused by name, or can be exported again", async () => {
  const text = versionOne("corewar-shelf-export.json");
  const read = (text: string) => readShelfFile(new File([text], "shelf.json"));
  const texts = fc.oneof(
    spliced(text),
    mutated(JSON.parse(text)).map((value) => JSON.stringify(value) ?? ""),
  );
  const property = fc.asyncProperty(texts, async (damaged) => {
    const champions = await read(damaged).catch((error: Error) => error);
    if (champions instanceof Error) expect(champions.message).toMatch(/^could not import shelf\.json: it /);
    else expect(await read(writeShelfFile(champions))).toEqual(champions);
  });
  await fc.assert(property, effort);
});
