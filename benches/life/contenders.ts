import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { withWasmPage } from "../browser.ts";
import type { Workload } from "./workloads.ts";

/** One run: load, advance and population, from a cold engine. */
export interface Result {
  seconds: number;
  population: string;
  /** Peak memory, where it is measured. */
  bytes?: number;
}

export function bgolly({ generations, peer }: Workload, file: string): Result {
  const golly = ["bgolly", "-a", peer, "-M", "2000", "-m", `${generations}`, "-i", `${generations || 1}`, file];
  const start = performance.now();
  const run = spawnSync("time", ["-f", "%M", ...golly], { encoding: "utf8", maxBuffer: 1 << 26 });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(`The benchmark needs GNU time and Golly's bgolly: ${run.error ?? run.stderr}`);
  const lastLine = (text: string) => text.trim().split("\n").at(-1) ?? "";
  const population = lastLine(run.stdout).replace(/.*: |,/g, "");
  return { seconds, population, bytes: 1024 * Number(lastLine(run.stderr)) };
}

/** Gives no result if the run takes more than about `seconds`. */
export function wasm({ generations }: Workload, file: string, budget = 0, seconds = 600): Promise<Result | undefined> {
  return withWasmPage(async (page) => {
    await page.route("**/pattern", (route) => route.fulfill({ body: readFileSync(file) }));
    const run = page.evaluate(
      async ([generations, budget]) => {
        const zeroplayer: typeof import("zeroplayer") = await import(new URL("pkg/zeroplayer.js", location.href).href);
        const { memory } = await zeroplayer.default();
        const bytes = new Uint8Array(await (await fetch("pattern")).arrayBuffer());
        // The browser itself is still starting up, on the same few cores.
        await new Promise((settled) => setTimeout(settled, 1000));
        const start = performance.now();
        const universe = zeroplayer.Universe.open(bytes);
        if (budget) universe.setMemoryBudget(budget);
        universe.advance(BigInt(generations));
        const population = universe.population().toString();
        return { seconds: (performance.now() - start) / 1000, population, bytes: memory.buffer.byteLength };
      },
      [generations, budget] as const,
    );
    return Promise.race([run, delay(1000 * seconds + 1500, undefined, { ref: false })]);
  });
}

const output = (program: string, args: string[]) =>
  execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

function timed(program: string, args: string[]): Result {
  const [seconds, population = ""] = (output(program, args).trim().split("\n").at(-1) ?? "").split(" ");
  return { seconds: Number(seconds), population };
}

export function native({ generations }: Workload, file: string): Result {
  return timed("cargo", ["bench", "--quiet", "--bench", "life", "--", file, `${generations}`]);
}

/** lifelib comes from PyPI and compiles itself, with g++, when it is first used. */
export function lifelib({ generations }: Workload, file: string): Result {
  const folder = ".tools/lifelib";
  if (!existsSync(`${folder}/lifelib`)) {
    output("python3", ["-m", "pip", "install", "--quiet", "--target", folder, "python-lifelib==2.5.6"]);
  }
  return timed("python3", ["benches/life/run_lifelib.py", folder, file, `${generations}`]);
}
