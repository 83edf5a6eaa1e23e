import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";

const GOLLY_PATTERNS = process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";
/** Holds `large/`, some famous constructions, and `golly/`, the patterns and rules of Golly 5. */
const MORE_PATTERNS = process.env.MORE_PATTERNS ?? "../shared/life";

export interface Workload {
  group: string;
  name: string;
  /** Which part of the collection it is in. */
  kind?: string;
  /** A file in Golly's Patterns folder or, from `large/` or `golly/`, in `MORE_PATTERNS`. Or a half-alive square. */
  input: string | { side: number; rule: string; tags?: string; peerRule?: string };
  generations: number;
  /** The algorithm that bgolly uses, or lifelib's StreamLife. */
  peer: "HashLife" | "QuickLife" | "Generations" | "RuleLoader" | "JvN" | "Larger than Life" | "StreamLife";
}

const file = (group: string, name: string, input: string, exponent: number, peer: Workload["peer"]): Workload => {
  return { group, name, input, generations: 2 ** exponent, peer };
};
const large = (group: string, name: string, stem: string, exponent: number): Workload => {
  return file(group, name, `large/${stem}.mc.gz`, exponent, group === "streams" ? "StreamLife" : "HashLife");
};
const table = (name: string, input: string, exponent: number): Workload => {
  return file("tables", name, `golly/Patterns/${input}`, exponent, "RuleLoader");
};
const larger = (name: string, side: number, rule: string, generations: number): Workload => {
  return { group: "larger", name, input: { side, rule }, generations, peer: "Larger than Life" };
};
const structured = (name: string, input: string, exponent: number): Workload => {
  return file("structured", name, input, exponent, "HashLife");
};
const soup = (group: string, name: string, side: number, rule: string, generations: number): Workload => {
  return { group, name, input: { side, rule }, generations, peer: "QuickLife" };
};

/** A sample of all Golly's patterns, each with bgolly's better algorithm and a run that takes it about half a second. */
function collection(): Workload[] {
  const list = join(MORE_PATTERNS, "collection.tsv");
  const rows = existsSync(list) ? readFileSync(list, "utf8").trim().split("\n").slice(1) : [];
  return rows.map((row) => {
    const [family = "", path = "", generations, peer] = row.split("\t");
    const isLife = /^(Life|HashLife)\//.test(path);
    const kinds: Record<string, string> = {
      life: isLife ? "The Life and HashLife folders" : "Other two-state rules",
      generations: "Generations",
      table: "Rule tables",
      jvn: "Von Neumann's rules",
    };
    const [name, input] = [path.replace(/^.*\//, ""), `golly/Patterns/${path}`];
    const kind = kinds[family] ?? family;
    return { group: "collection", kind, name, input, generations: Number(generations), peer: peer as Workload["peer"] };
  });
}

export const WORKLOADS: Workload[] = [
  ...collection(),
  structured("galaxy", "HashLife/metapixel-galaxy.mc.gz", 20),
  structured("p216", "HashLife/metapixel-p216-gun.mc.gz", 22),
  structured("demonoid", "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 19),
  structured("metacatacryst", "HashLife/metacatacryst.mc", 30),
  structured("turing", "Life/Signal-Circuitry/Turing-Machine-3-state.rle", 24),
  structured("twinprimes", "Life/Miscellaneous/twinprimes.rle", 19),
  structured("fermat", "Life/Miscellaneous/fermat-primes.rle", 19),
  structured("lidka", "Life/Methuselahs/lidka-predecessor.rle", 30),
  soup("chaotic", "life-soup", 2048, "B3/S23", 8192),
  soup("chaotic", "day-and-night", 1024, "B3678/S34678", 8192),
  soup("chaotic", "hensel", 2048, "B3/S2-i34q", 4096),
  soup("bounded", "torus", 1024, "B3/S23:T1024,1024", 4096),
  {
    group: "multistate",
    name: "star-wars",
    input: { side: 512, rule: "345/2/4", tags: ".A" },
    generations: 512,
    peer: "Generations",
  },
  {
    group: "history",
    name: "history-soup",
    input: { side: 2048, rule: "LifeHistory", peerRule: "B3/S23" },
    generations: 8192,
    peer: "QuickLife",
  },
  large("giant", "gemini", "gemini", 16),
  large("giant", "caterpillar", "caterpillar", 8),
  large("giant", "pi", "pi", 28),
  large("giant", "waterbear", "waterbear", 10),
  large("streams", "0hd-demonoid", "0hd-demonoid-p438852", 18),
  large("streams", "10hd-demonoid", "10hd-demonoid-c12700", 18),
  large("streams", "linear-propagator", "linear-propagator-p237228340", 25),
  table("wireworld-primes", "WireWorld/primes.mc", 21),
  table("langtons-loops", "Loops/Langtons-Loops.rle", 21),
  table("sdsr-loop", "Loops/SDSR-Loop.rle", 13),
  table("devore", "Self-Rep/Devore/Devore-rep.rle", 23),
  table("turmite", "Turmites/Highway2074575.rle", 19),
  { ...table("nobili", "Self-Rep/JvN/N-compressed-replicator.rle", 21), peer: "JvN" },
  larger("bosco", 1024, "R5,C0,M1,S34..58,B34..45,NM:T1024,1024", 500),
  larger("waffle", 600, "R7,C0,M1,S100..200,B75..170,NM", 150),
  larger("circular", 512, "R5,C0,M1,S27..46,B27..36,NC:T512,512", 200),
  // These are not looked at while tuning.
  file("unseen", "hexadecimal", "HashLife/hexadecimal.mc.gz", 18, "HashLife"),
  file("unseen", "unlimited-novelty", "HashLife/unlimited-novelty.mc", 22, "HashLife"),
  { ...table("evoloop", "Loops/Evoloop.rle", 12), group: "unseen" },
  soup("unseen", "hensel-2", 2048, "B3-k/S23-a4i", 4096),
  { ...soup("switching", "soup-to-ash", 1024, "B3/S23", 2 ** 30), peer: "HashLife" },
  soup("loading", "30 MB RLE", 6400, "B3/S23", 0),
];

function soupRle(side: number, rule: string, [dead = "b", alive = "o"]: string): string {
  let noise = 2463534242;
  const coin = () => {
    noise ^= noise << 13;
    noise ^= noise >>> 17;
    noise ^= noise << 5;
    return noise < 0 ? alive : dead;
  };
  const row = () => Array.from({ length: side }, coin).join("");
  const rows = Array.from({ length: side }, () => row().replace(/(.)\1+/g, (run, tag) => `${run.length}${tag}`));
  return `x = ${side}, y = ${side}, rule = ${rule}\n${rows.join("$\n")}!\n`;
}

export const RULES_FOLDER = join(MORE_PATTERNS, "golly/Rules/");

export interface Input {
  ours: string;
  peer: string;
  /** The texts of the rule files that the page needs for it. */
  rules: string[];
}

/** The files that we and the peer load, unless the pattern is absent. What has to be made is written into `folder`. */
export function inputFiles({ input }: Workload, folder: string): Input | undefined {
  const written = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  if (typeof input !== "string") {
    const ours = written("soup.rle", soupRle(input.side, input.rule, input.tags ?? "bo"));
    const peer = input.peerRule ? written("peer.rle", soupRle(input.side, input.peerRule, "bo")) : ours;
    return { ours, peer, rules: [] };
  }
  const isInGolly = !/^(large|golly)\//.test(input);
  const peer = join(isInGolly ? GOLLY_PATTERNS : MORE_PATTERNS, input);
  if (!existsSync(peer)) {
    if (isInGolly) throw new Error(`No ${peer}. Install Golly, or set GOLLY_PATTERNS to its Patterns folder.`);
    return undefined;
  }
  const text = peer.endsWith(".gz") ? gunzipSync(readFileSync(peer)) : readFileSync(peer);
  const rule = join(RULES_FOLDER, `${/(?:rule *= *|^#R |^#GOLLY )([^\s:]+)/m.exec(text.toString("latin1"))?.[1]}.rule`);
  return { ours: peer, peer, rules: existsSync(rule) ? [readFileSync(rule, "utf8")] : [] };
}
