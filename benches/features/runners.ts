// The three ways to run a feature. Wasm runs in a new worker, which can be stopped when it takes too long.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { Worker as NodeWorker } from "node:worker_threads";
import type { Page } from "@playwright/test";
import type { Command, Feature, Input, Job, PageModules } from "./feature.ts";

export const TIME_LIMIT_MS = 15_000;

const PROGRAMS = resolve(process.env.PROGRAMS ?? "target/release");

/** Nothing if it took too long. */
export type Outcome = { ms: number; MB: number } | undefined;

/** Runs in a worker. The first input is run twice, so that compiling the wasm is not timed. */
function measure<Modules>(
  job: Job<Modules>,
  modules: Modules,
  memories: WebAssembly.Memory[],
  inputs: Input[],
  report: (outcome: Outcome) => void,
) {
  for (const input of [...inputs.slice(0, 1), ...inputs]) {
    const [first = new Uint8Array(), ...others] = input.texts.map((text) => new TextEncoder().encode(text));
    const work = job(modules, input, [first, ...others]);
    const start = performance.now();
    work();
    const ms = performance.now() - start;
    report({ ms, MB: memories.reduce((bytes, memory) => bytes + memory.buffer.byteLength, 0) / 1e6 });
  }
}

/** Gathers a worker's reports but the first, until it has them all or one is late. */
function gather(
  count: number,
  limit: number,
  listen: (report: (it: Outcome) => void, fail: (it: unknown) => void) => void,
) {
  return new Promise<Outcome[]>((resolve, reject) => {
    const outcomes: Outcome[] = [];
    const finish = () => resolve(outcomes.slice(1));
    let timer = setTimeout(finish, limit);
    const report = (outcome: Outcome) => {
      clearTimeout(timer);
      if (outcomes.push(outcome) > count) finish();
      else timer = setTimeout(finish, limit);
    };
    listen(report, (error) => {
      clearTimeout(timer);
      reject(error);
    });
  });
}

/** tsx wraps named functions in a helper, which their text then expects to find. */
const PRELUDE = "const __name = (f) => f;";

export function inPage(tab: Page, job: Job<PageModules>, inputs: Input[]): Promise<Outcome[]> {
  const source = `${PRELUDE}
    onmessage = async ({ data: inputs }) => {
      const folders = ["life-page", "npm", "corewar-page"];
      const load = (folder) => import(new URL("target/wasm/" + folder + "/zeroplayer.js", "${tab.url()}"));
      const [life, tools, corewar] = await Promise.all(folders.map(load));
      const exports = await Promise.all([life, tools, corewar].map((it) => it.default()));
      (${measure})(${job}, { life, tools, corewar }, exports.map((it) => it.memory), inputs, (it) => postMessage(it));
    };
    onunhandledrejection = ({ reason }) => reportError(reason);`;
  return tab.evaluate(
    async ([source, inputs, limit, gatherText]) => {
      const gatherHere: typeof gather = new Function(`return ${gatherText}`)();
      const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
      return gatherHere(inputs.length, limit, (report, fail) => {
        worker.onmessage = ({ data }) => report(data);
        worker.onerror = ({ message }) => fail(new Error(message));
        worker.postMessage(inputs);
      }).finally(() => worker.terminate());
    },
    [source, inputs, TIME_LIMIT_MS, `${gather}`] as const,
  );
}

export function inPackage(job: NonNullable<Feature["npm"]>, inputs: Input[]): Promise<Outcome[]> {
  const source = `${PRELUDE}
    const { parentPort, workerData } = require("node:worker_threads");
    import(${JSON.stringify(pathToFileURL("pkg/zeroplayer.js"))}).then(async (npm) => {
      const { memory } = await npm.default();
      (${measure})(${job}, npm, [memory], workerData, (it) => parentPort.postMessage(it));
    });`;
  const worker = new NodeWorker(source, { eval: true, workerData: inputs, execArgv: [] });
  const outcomes = gather(inputs.length, TIME_LIMIT_MS, (report, fail) =>
    worker.on("message", report).on("error", fail),
  );
  return outcomes.finally(() => worker.terminate());
}

/** The time covers starting the program and reading its files. */
export function inProgram(command: Command, input: Input): Outcome {
  const folder = mkdtempSync(join(tmpdir(), "zeroplayer-features-"));
  try {
    const files = input.texts.map((text, index) => {
      const name = `input-${index}.${/^\.name/m.test(text) ? "s" : "txt"}`;
      // A rule file is found by its rule's name.
      const rule = /^@RULE (\S+)/.exec(text)?.[1];
      writeFileSync(join(folder, rule ? `${rule}.rule` : name), text);
      return name;
    });
    const [program = "", ...args] = command(input, files).map(String);
    const limited = ["-f", "%M", "-o", "peak", "timeout", `${TIME_LIMIT_MS / 1000}`, join(PROGRAMS, program), ...args];
    const start = performance.now();
    const run = spawnSync("time", limited, { cwd: folder, encoding: "utf8", stdio: ["ignore", "ignore", "pipe"] });
    const ms = performance.now() - start;
    if (run.status === 124) return undefined;
    if (run.status !== 0) throw new Error(`${program} under GNU time: ${run.error ?? run.stderr}`);
    return { ms, MB: (Number(readFileSync(join(folder, "peak"), "utf8")) * 1024) / 1e6 };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
