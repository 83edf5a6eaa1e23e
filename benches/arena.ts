// How quickly the built Corewar page seeks, and how fluid it is: `npx tsx benches/arena.ts`, after `make dist`.
import { readFileSync } from "node:fs";
import { chromium, type Page } from "@playwright/test";
import { serve, siteFolder, systemChromium } from "../tests/browser/site.ts";
import { row } from "./timings.ts";

const SEEKS = { usual: 60, crowded: 12 };
const PLAY_MS = 3000;
/** By then the crowd has stopped growing. */
const CROWDED_CYCLE = 16_500;

/** 65,536 processes. If they are `distinct`, each has its own number in r4, which is the worst case for the VM. */
function crowd(distinct: boolean): string {
  const census = readFileSync("benches/champions/census.s", "utf8");
  return distinct ? census : census.replace(/^.*add +r4, r2, r4\n/m, "");
}

const builtIn = (name: string): string => readFileSync(`patterns/corewar/${name}.s`, "utf8");

/** Returns the battle's last cycle. */
async function open(page: Page, sources: string[]): Promise<number> {
  const files = sources.map((source, seat) => ({ name: `${seat}.s`, mimeType: "", buffer: Buffer.from(source) }));
  await page.getByTestId("open-file").setInputFiles(files);
  await page.keyboard.press("e");
  await page.getByTestId("winner").getByText("wins").waitFor({ timeout: 0 });
  return Number(await page.getByTestId("cycle").textContent());
}

/** The time from moving the timeline until the cycle is on screen. */
function seek(page: Page, cycle: number): Promise<number> {
  return page.getByLabel("Timeline").evaluate(async (timeline: HTMLInputElement, cycle) => {
    const start = performance.now();
    timeline.valueAsNumber = cycle;
    timeline.dispatchEvent(new Event("input", { bubbles: true }));
    while (document.querySelector("[data-testid=cycle]")?.textContent !== `${cycle}`) {
      await new Promise(requestAnimationFrame);
    }
    return performance.now() - start;
  }, cycle);
}

async function seeks(page: Page, lastCycle: number, total: number): Promise<number[]> {
  const times = [];
  // Steps of the golden ratio cover the battle evenly, and always jump far.
  for (let count = 1; count <= total; count++)
    times.push(await seek(page, Math.floor(((count * 0.618) % 1) * lastCycle)));
  return times;
}

/** Plays for a while. Returns the times between two new cycles on screen, and the cycles played in a second. */
function play(page: Page): Promise<{ gaps: number[]; rate: number }> {
  return page.evaluate(async (duration) => {
    const shown = () => Number(document.querySelector("[data-testid=cycle]")?.textContent);
    const press = (key: string) => dispatchEvent(new KeyboardEvent("keydown", { key }));
    const [first, start] = [shown(), performance.now()];
    const gaps: number[] = [];
    let [cycle, since] = [first, start];
    press(" ");
    while (performance.now() - start < duration) {
      const now = await new Promise(requestAnimationFrame);
      if (shown() === cycle) continue;
      if (cycle !== first) gaps.push(now - since);
      [cycle, since] = [shown(), now];
    }
    press(".");
    return { gaps, rate: Math.round((1000 * (cycle - first)) / (since - start)) };
  }, PLAY_MS);
}

const BATTLES = {
  "Hydra against Tide": [builtIn("hydra"), builtIn("tide")],
  "a crowd in step": [crowd(false), crowd(false), crowd(false)],
  "a crowd with no two alike": [crowd(true), crowd(true), crowd(true)],
};

const site = await serve(siteFolder);
const browser = await chromium.launch({ executablePath: systemChromium() });
try {
  console.log("The Corewar page at 1280x720, in milliseconds. Play is asked for 1,000 cycles a second.\n");
  console.log("| What | Samples | Median | 95th percentile | Worst | Target |\n|---|---:|---:|---:|---:|---:|");
  for (const [name, sources] of Object.entries(BATTLES)) {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, serviceWorkers: "block" });
    // tsx wraps named functions in a helper, which code sent to the page then expects to find there.
    await page.addInitScript("globalThis.__name = (f) => f");
    await page.goto(`${site.url}#corewar`);
    await page.getByTestId("editor").waitFor();
    const lastCycle = await open(page, sources);
    const isUsual = sources.length === 2;
    const times = await seeks(page, lastCycle, isUsual ? SEEKS.usual : SEEKS.crowded);
    console.log(row(`Seek in ${name}`, times, isUsual ? "100" : ""));
    await page.getByRole("tab", { name: "Debug" }).click();
    await seek(page, CROWDED_CYCLE);
    const processes = await page.getByTestId("processes").textContent();
    const { gaps, rate } = await play(page);
    console.log(row(`Between frames of it, listing ${processes} processes (${rate} cycles a second)`, gaps));
    await page.close();
  }
} finally {
  await browser.close();
  site.close();
}
