// The readers that are written in TypeScript, given damaged copies of true data. `fuzz/run` runs these for longer.

import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { BATTLE_FORMAT } from "../../www/corewar/state/formats";
import { LIFE_FORMAT } from "../../www/life/state/document-format";
import { decodeLink, encodeLink } from "../../www/shell/data/link-format";
import { readArchive, writeArchives } from "../../www/shell/documents/archive-format";
import type { Format } from "../../www/shell/documents/document";
import { versionOne, versionThree, versionTwo } from "./fixtures";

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

const asJson = (value: unknown) => JSON.parse(JSON.stringify(value) ?? "null");
const UNCHECKED: Format<unknown> = { version: Infinity, parse: (raw) => raw };

const links: [name: string, link: string, format: Format<object>][] = [
  ["life, version 1", versionOne("life-link.txt"), LIFE_FORMAT],
  ["life, version 2", versionTwo("life-link.txt"), LIFE_FORMAT],
  ["life, version 3", versionThree("life-link.txt"), LIFE_FORMAT],
  ["corewar, version 1", versionOne("corewar-link.txt"), BATTLE_FORMAT],
  ["corewar, version 2", versionTwo("corewar-link.txt"), BATTLE_FORMAT],
];

for (const [name, address, format] of links) {
  test(`a damaged link (${name}) is refused in plain words, or holds what can be shared again`, async () => {
    const link = address.replace(/^#\w+\//, "");
    const [content, whole] = [await decodeLink(link, UNCHECKED), await decodeLink(link, format)];
    const read = (link: string) => decodeLink(link, format).catch((error: Error) => error);
    const isRefusal = (result: unknown) => result instanceof Error && /^this link (is|was) /.test(result.message);
    const property = fc.asyncProperty(spliced(link), mutated(content), async (damagedLink, damagedContent) => {
      // The checksum must catch damage on the way.
      const arrived = await read(damagedLink);
      if (!isRefusal(arrived)) expect(arrived).toEqual(whole);
      const made = await read(await encodeLink(damagedContent, Number.parseInt(link, 10)));
      if (!isRefusal(made)) expect(await read(await encodeLink(made, format.version))).toEqual(made);
    });
    await fc.assert(property, effort);
  });
}

const contents: [game: string, content: object, format: Format<object>][] = [
  ["life", JSON.parse(versionThree("life-work.json")).documents[0].content, LIFE_FORMAT],
  ["corewar", JSON.parse(versionTwo("corewar-work.json")).documents[0].content, BATTLE_FORMAT],
];

for (const [game, content, { parse, version }] of contents) {
  test(`a damaged ${game} document is refused, or read as it was written`, () => {
    expect(parse(content, version)).toEqual(content);
    const outcomes = new Set<string>();
    const property = fc.property(mutated(content).map(asJson), (damaged) => {
      let read: object;
      try {
        read = parse(damaged, version);
      } catch {
        return void outcomes.add("refused");
      }
      outcomes.add("read");
      expect(damaged).toMatchObject(asJson(read));
    });
    fc.assert(property, effort);
    expect(outcomes).toEqual(new Set(["read", "refused"]));
  });
}

const exports: [name: string, text: string, names: string[]][] = [
  ["shelf", versionOne("corewar-shelf-export.json"), ["Exported"]],
  ["work", versionTwo("corewar-work.json"), ["Renamed", "Loop", "Binned"]],
];

for (const [name, text, names] of exports) {
  test(`a damaged export of the ${name} is refused by name, or can be exported again`, async () => {
    const read = (content: BlobPart[]) => readArchive(new File(content, "work.json"));
    expect((await read([text])).map((document) => document.name)).toEqual(names);
    const texts = fc.oneof(
      spliced(text),
      mutated(JSON.parse(text)).map((value) => JSON.stringify(value) ?? ""),
    );
    const property = fc.asyncProperty(texts, async (damaged) => {
      const documents = await read([damaged]).catch((error: Error) => error);
      if (documents instanceof Error) expect(documents.message).toMatch(/^could not import work\.json: it /);
      else expect(await read(writeArchives(documents))).toEqual(asJson(documents));
    });
    await fc.assert(property, effort);
  });
}
