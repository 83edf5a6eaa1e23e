// What every browser must be able to do. Playwright needs its own patched builds, so a stock one comes with a `Driver`.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { champion, STUCK } from "./corewar-page";
import { serveBlog } from "./embed-page";
import { test as base, decodeImage, expect } from "./fixtures";
import { ALIVE, DEAD } from "./life-page";

/** One page of a browser with a fresh profile. Elements are found by XPath, and waited for. */
export interface Driver {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** The function runs in the page, so it cannot use the test's variables. */
  evaluate<Result>(script: (text: string) => Result, text?: string): Promise<Awaited<Result>>;
  click(xpath: string): Promise<unknown>;
  clickAt(x: number, y: number): Promise<unknown>;
  /** Replaces a field's text, or picks from a list. */
  fill(xpath: string, text: string): Promise<unknown>;
  press(key: "Escape" | "p"): Promise<unknown>;
  upload(xpath: string, paths: string[]): Promise<unknown>;
  /** The download whose name ends like this. It is empty until it has finished. */
  downloaded(ending: string): Promise<Buffer>;
  close(): Promise<unknown>;
}

/** Starts a browser that may download into `folder`, and adds the page's uncaught errors to `faults`. */
export type Launch = (folder: string, faults: string[]) => Promise<Driver>;

const byId = (id: string) => `//*[@data-testid="${id}"]`;
const button = (label: string) => `//button[normalize-space() = "${label}"]`;

class Visitor {
  constructor(
    readonly driver: Driver,
    private readonly folder: string,
  ) {}

  click(id: string) {
    return this.driver.click(byId(id));
  }

  fill(label: string, text: string) {
    return this.driver.fill(`//*[@id = //label[. = "${label}"]/@for]`, text);
  }

  text(id: string) {
    return this.driver.evaluate((id) => document.querySelector(`[data-testid="${id}"]`)?.textContent ?? "", id);
  }

  shows(id: string, text: string | RegExp) {
    return expect.poll(() => this.text(id)).toEqual(typeof text === "string" ? text : expect.stringMatching(text));
  }

  open(files: Record<string, string | Buffer>) {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(this.folder, name), content);
    const paths = Object.keys(files).map((name) => join(this.folder, name));
    return this.driver.upload(byId("open-file"), paths);
  }

  async download(xpath: string, ending: string) {
    await this.driver.click(xpath);
    await expect.poll(async () => (await this.driver.downloaded(ending)).length).toBeGreaterThan(0);
    return this.driver.downloaded(ending);
  }
}

/** Runs in the page: the colours of a column just left of the canvas's middle. */
function middleColumn() {
  const canvas = document.querySelector<HTMLCanvasElement>('[data-testid="life-canvas"]');
  const column = canvas?.getContext("2d")?.getImageData(canvas.width / 2 - 4, 0, 1, canvas.height).data ?? [];
  const pixels = new DataView(new Uint8Array(column).buffer);
  return Array.from({ length: column.length / 4 }, (_, y) => pixels.getUint32(4 * y) >>> 8);
}

/** Declares the tests. Without the browser they are skipped, except in CI, where that is a failure. */
export function mainStory(browser: string, isInstalled: boolean, launch: Launch) {
  const test = base.extend<{ newVisitor: () => Promise<Visitor>; visitor: Visitor }>({
    newVisitor: async ({ faults }, use, testInfo) => {
      const drivers: Driver[] = [];
      await use(async () => {
        const folder = testInfo.outputPath(`files-${drivers.length}`);
        mkdirSync(folder, { recursive: true });
        const driver = await launch(folder, faults);
        drivers.push(driver);
        return new Visitor(driver, folder);
      });
      await Promise.all(drivers.map((driver) => driver.close()));
    },
    visitor: async ({ newVisitor }, use) => use(await newVisitor()),
  });
  test.skip(!isInstalled && !process.env.CI, `${browser} is not installed.`);
  test.slow();

  test(`in ${browser}, a pattern opens, steps, becomes a GIF and plays`, async ({ visitor, baseURL, page }) => {
    await visitor.driver.goto(`${baseURL}#life`);
    await visitor.shows("population", /\d/);
    await visitor.open({ "r-pentomino.rle": "b2o$2o$bo!" });
    await visitor.shows("population", "5");
    await visitor.click("step");
    await visitor.shows("generation", "1");
    await visitor.shows("population", "6");
    await expect.poll(() => visitor.driver.evaluate(middleColumn)).toContain(ALIVE);

    await visitor.click("export-gif");
    const options = { Region: "Typed", Left: "-1", Top: "0", Right: "2", Bottom: "2", Frames: "2", Zoom: "1" };
    for (const [label, value] of Object.entries(options)) await visitor.fill(label, value);
    await visitor.shows("gif-size", "4 × 3 pixels · 2 frames");
    const gif = await visitor.download(byId("download-gif"), ".gif");
    await page.goto("icon.svg");
    const { frames } = await decodeImage(page, gif);
    const pictures = frames.map(({ pixels }) => pixels.map((pixel) => (pixel === DEAD ? "." : "#")).join(""));
    expect(pictures.map((picture) => picture.match(/.{4}/g)?.join(" "))).toEqual([".### .#.. .##.", ".##. #..# .##."]);

    await visitor.driver.press("Escape");
    await visitor.click("play");
    await visitor.shows("generation", /\d\d/);
  });

  test(`in ${browser}, a drawing survives a reload, an export and an import`, async ({ newVisitor, baseURL }) => {
    const visitor = await newVisitor();
    await visitor.driver.goto(`${baseURL}#life`);
    await visitor.shows("population", /\d/);
    await visitor.open({ "mine.rle": "#N Mine\n2o$2o!" });
    await visitor.shows("population", "4");
    await visitor.driver.press("p");
    // A blinker, at the 16 pixels to a cell of a fitted block.
    for (const x of [300, 316, 332]) await visitor.driver.clickAt(x, 300);
    await visitor.shows("population", "7");
    await visitor.driver.reload();
    await visitor.shows("population", "7");
    await visitor.click("play");
    await visitor.shows("generation", /\d\d/);
    await visitor.click("play");
    await visitor.click("your-work");
    const work = await visitor.download(button("Export everything"), ".json");

    const elsewhere = await newVisitor();
    await elsewhere.driver.goto(`${baseURL}#life`);
    await elsewhere.shows("population", /\d/);
    await elsewhere.open({ "work.json": work });
    await elsewhere.shows("notice", /Imported 1 document/);
    await elsewhere.click("your-work");
    await elsewhere.driver.click(`${byId("work-item")}[.//bdi = "Mine"]`);
    await elsewhere.shows("population", "7");
    await elsewhere.shows("generation", /\d\d/);
  });

  test(`in ${browser}, the element runs a pattern from another origin`, async ({ visitor: { driver } }, testInfo) => {
    const blog = await serveBlog(testInfo.outputPath("blog"), "<zeroplayer-life autoplay>b2o$2o$bo!</zeroplayer-life>");
    try {
      await driver.goto(blog.url);
      const generation = () => Number(document.querySelector("zeroplayer-life")?.generation);
      await expect.poll(async () => (await driver.evaluate(generation)) || 0).toBeGreaterThan(3);
      const { population, colours } = await driver.evaluate(async () => {
        const viewer = document.querySelector("zeroplayer-life");
        await viewer?.goTo(1103);
        const canvas = viewer?.shadowRoot?.querySelector("canvas");
        const image = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height);
        const colours = new Set(new Uint32Array(image?.data.buffer ?? new ArrayBuffer())).size;
        return { population: `${viewer?.population}`, colours };
      });
      expect(population).toBe("116");
      expect(colours).toBeGreaterThan(2);
    } finally {
      blog.close();
    }
  });

  test(`in ${browser}, two champions fight to a winner`, async ({ visitor, baseURL }) => {
    await visitor.driver.goto(`${baseURL}#corewar`);
    await visitor.shows("cycle", "0");
    await visitor.open({ "a.s": champion("Idle", STUCK), "b.s": champion("Once", `live %-2\n${STUCK}`) });
    await visitor.shows("score", /Idle/);
    await visitor.click("step");
    await visitor.shows("cycle", "1");
    await visitor.click("run-to-end");
    await visitor.shows("winner", "Player 2, Once, wins.");
    await visitor.shows("cycle", "3072");
  });
}
