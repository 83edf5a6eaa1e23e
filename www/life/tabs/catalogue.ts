import { PRESETS } from "./presets";

export interface Entry {
  text: string;
  name: string;
  author: string;
  description: string;
  category: string;
  /** What the library's tests prove of it. */
  claim: string;
  /** Without its grid. */
  rule: string;
}

export const CATEGORIES: Record<string, string> = {
  gun: "Guns",
  spaceship: "Spaceships",
  oscillator: "Oscillators",
  puffer: "Puffers",
  methuselah: "Methuselahs",
  growth: "Far futures",
  torus: "Tori",
  "still life": "Still lifes",
};

const RULE_NAMES = new Map(
  Object.values(PRESETS).flatMap((rules) => Object.entries(rules).map(([name, rule]) => [rule, name])),
);

function describe(text: string): Entry {
  const all = (pattern: RegExp) => Array.from(text.matchAll(pattern), (match) => match[1]);
  const first = (pattern: RegExp) => all(pattern)[0] ?? "";
  return {
    text,
    name: first(/^#N (.*)/gm),
    author: first(/^#O (.*)/gm),
    description: all(/^#C (?!Category: |Claim: )(.*)/gm).join(" "),
    category: first(/^#C Category: (.*)/gm),
    claim: first(/^#C Claim: (.*)/gm),
    rule: first(/^x .*rule = ([^:\s]*)/gm),
  };
}

const bodyLength = ({ text }: Entry): number => text.length - text.search(/^x /m);

const files = import.meta.glob<string>("../../../patterns/life/*.rle", {
  query: "?raw",
  import: "default",
  eager: true,
});
/** The simplest first, which are also the best known. */
const ENTRIES = Object.values(files)
  .map(describe)
  .sort((a, b) => bodyLength(a) - bodyLength(b));

export const ruleName = (rule: string): string => RULE_NAMES.get(rule) ?? rule;

/** The entries that hold every word of the query, those with it in their name first. */
export function search(query: string): Entry[] {
  const words = query.toLowerCase().split(/\s+/);
  const holds = (...fields: string[]) => words.every((word) => fields.join(" ").toLowerCase().includes(word));
  const rank = ({ name, rule }: Entry) => (holds(name) ? 0 : 2) + (rule === "B3/S23" ? 0 : 1);
  return ENTRIES.filter(({ name, author, description, category, claim, rule }) =>
    holds(name, author, description, category, CATEGORIES[category] ?? "", claim, rule, ruleName(rule)),
  ).sort((a, b) => rank(a) - rank(b));
}
