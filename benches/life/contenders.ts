import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { withWasmPage } from "../browser.ts";
import { cargoBench } from "../cargo.ts";
import { type Input, RULES_FOLDER, type Workload } from "./workloads.ts";

/** One run: load, advance and population, from a cold engine. */
export interface Result {
  seconds: number;
  population: string;
  /** Peak memory, where it is measured. */
  bytes?: number;
}

/** No peer may take longer. */
const TIME_LIMIT = "600";

/** Runs a peer, and gives the last line of its output. */
function runPeer(command: string[]): { seconds: number; line: string; bytes: number } {
  const start = performance.now();
  const limited = ["-f", "%M", "timeout", TIME_LIMIT, ...command];
  const run = spawnSync("time", limited, { encoding: "utf8", maxBuffer: 1 << 26 });
  const seconds = (performance.now() - start) / 1000;
  if (run.status !== 0) throw new Error(`The benchmark needs GNU time and ${command[0]}: ${run.error ?? run.stderr}`);
  const lastLine = (text: string) => text.trim().split("\n").at(-1) ?? "";
  return { seconds, line: lastLine(run.stdout), bytes: 1024 * Number(lastLine(run.stderr)) };
}

export function peer(workload: Workload, file: string): Result {
  if (workload.peer === "StreamLife") return lifelib(workload, file);
  const steps = ["-m", `${workload.generations}`, "-i", `${workload.generations || 1}`];
  const { line, ...run } = runPeer(["bgolly", "-a", workload.peer, "-s", RULES_FOLDER, "-M", "2000", ...steps, file]);
  return { ...run, population: line.replace(/.*: |,/g, "") };
}

/** The page's own module, driven as its worker does. Gives no result if the run takes more than about `seconds`. */
export function wasm(
  { generations }: Workload,
  { ours: file, rules }: Input,
  budget = 0,
  seconds = 600,
): Promise<Result | undefined> {
  return withWasmPage(async (page) => {
    await page.route("**/pattern", (route) => route.fulfill({ body: readFileSync(file) }));
    const run = page.evaluate(
      async ([generations, budget, isGzip, rules]) => {
        const address = new URL("target/wasm/life-page/zeroplayer.js", location.href).href;
        const { default: init, Editor }: typeof import("#wasm/life-page") = await import(address);
        const { memory } = await init();
        const file = await (await fetch("pattern")).blob();
        // The browser itself is still starting up, on the same few cores.
        await new Promise((settled) => setTimeout(settled, 1000));
        const start = performance.now();
        const text = isGzip ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file;
        const editor = new Editor();
        if (budget) editor.apply({ limitMemory: Math.ceil(budget / 2 ** 20) });
        editor.setRuleFiles([...rules]);
        editor.open(new Uint8Array(await new Response(text).arrayBuffer()));
        editor.apply({ seek: { goTo: `+${generations}` } });
        // In slices as long as the worker's.
        while (editor.work(5));
        const { population } = editor.frame().status;
        return { seconds: (performance.now() - start) / 1000, population, bytes: memory.buffer.byteLength };
      },
      [generations, budget, file.endsWith(".gz"), rules] as const,
    );
    return Promise.race([run, delay(1000 * seconds + 1500, undefined, { ref: false })]);
  });
}

const output = (program: string, args: string[]) =>
  execFileSync(program, args, { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] });

function parsed(line: string): Result {
  const [seconds, population = ""] = line.trim().split(" ");
  return { seconds: Number(seconds), population };
}

export function native({ generations }: Workload, file: string, threads: number): Result {
  return parsed(output("cargo", [...cargoBench("life"), file, RULES_FOLDER, `${generations}`, `${threads}`]));
}

/** lifelib comes from PyPI and compiles itself, with g++, when it is first used. */
function lifelibFolder(): string {
  const folder = ".tools/lifelib";
  if (!existsSync(`${folder}/lifelib`)) {
    output("python3", ["-m", "pip", "install", "--quiet", "--target", folder, "python-lifelib==2.5.6"]);
  }
  return folder;
}

/** Compiles a program on lifelib's C++ for a rule, unless that has been done, and gives its path. */
export function lifelibProgram(source: string, rule: string): string {
  const program = `.tools/${basename(source, ".cpp")}_${rule}`;
  if (!existsSync(program)) {
    const folder = lifelibFolder();
    const generate =
      "import sys; sys.path[0] = sys.argv[1]; import lifelib.autocompile as it; it.generate_code(sys.argv[2:])";
    output("timeout", [TIME_LIMIT, "python3", "-c", generate, folder, rule]);
    const flags = ["-O3", "-march=native", "-std=c++17", "-w", `-DIS_LIFE=${rule === "b3s23"}`];
    output("g++", [...flags, `-I${folder}/lifelib`, source, "-o", program]);
  }
  return program;
}

/** A soup on lifelib's engine for chaos. */
export function upattern({ input, generations }: Workload, file: string): Result | undefined {
  if (typeof input === "string") return undefined;
  const program = lifelibProgram("benches/life/lifelib_upattern.cpp", input.rule.toLowerCase().replace("/", ""));
  return parsed(runPeer([program, file, `${generations}`]).line);
}

export function lifelib({ generations, peer }: Workload, file: string): Result {
  const [folder, layers] = [lifelibFolder(), peer === "StreamLife" ? "-1" : "1"];
  const { line, bytes } = runPeer(["python3", "benches/life/run_lifelib.py", folder, file, `${generations}`, layers]);
  return { ...parsed(line), bytes };
}
