import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export type Group = "structured" | "chaotic" | "bounded" | "multistate" | "switching" | "loading";

export interface Workload {
  group: Group;
  name: string;
  /** A file in Golly's Patterns folder, or a half-alive square. */
  input: string | { side: number; rule: string; tags?: string };
  generations: number;
  /** The algorithm that bgolly uses. */
  peer: "HashLife" | "QuickLife" | "Generations";
}

const structured = (name: string, input: string, exponent: number): Workload => {
  return { group: "structured", name, input, generations: 2 ** exponent, peer: "HashLife" };
};
const soup = (group: Group, name: string, side: number, rule: string, generations: number): Workload => {
  return { group, name, input: { side, rule }, generations, peer: "QuickLife" };
};

export const WORKLOADS: Workload[] = [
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

/** The file that every contender loads. A soup is written into `folder`. */
export function inputFile({ input }: Workload, folder: string): string {
  if (typeof input !== "string") {
    const file = join(folder, "soup.rle");
    writeFileSync(file, soupRle(input.side, input.rule, input.tags ?? "bo"));
    return file;
  }
  const file = join(process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns", input);
  if (!existsSync(file)) throw new Error(`No ${file}. Install Golly, or set GOLLY_PATTERNS to its Patterns folder.`);
  return file;
}
