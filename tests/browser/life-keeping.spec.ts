import { readdirSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { downloaded, plantRecord, versionOne } from "./fixtures";
import { ALIVE, expect, GLIDER, GLIDER_CELLS, inRule, LifePage, linkTo, test } from "./life-page";

/** Leaves a pattern as the user's own saved work. */
async function saveWork(life: LifePage, name: string, body: string) {
  await life.openFile(`#N ${name}\n${body}`);
  await expect.poll(() => life.stored()).toContain(name);
}

test("the library lists every pattern with a thumbnail, and is searched", async ({ life, page }) => {
  await life.start();
  await life.tab("Library");
  const cards = page.getByRole("button").filter({ has: page.locator("canvas") });
  await expect(cards).toHaveCount(readdirSync("patterns/life").filter((name) => name.endsWith(".rle")).length);
  const blank = (canvases: HTMLCanvasElement[]) =>
    canvases.filter((canvas) => {
      const { data = [] } = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height) ?? {};
      return !data.some((red, index) => index % 4 === 0 && red > 0 && red < 190);
    }).length;
  await expect.poll(() => cards.locator("canvas").evaluateAll(blank)).toBe(0);

  await life.field("Search the library").fill("GOSPER gun");
  await expect(cards.first()).toContainText("Gosper glider gun");
  await cards.first().click();
  await expect(life.population).toHaveText("36");
  await life.field("Search the library").fill("no such thing");
  await expect(cards).toHaveCount(0);
});

test("a library pattern is stamped into the universe", async ({ life }) => {
  await life.start("#CXRLE Pos=-9,-9\nx = 2, y = 2\n2o$2o!");
  await life.tab("Library");
  await life.button("Stamp Glider").click();
  await life.button("Place").waitFor();
  await life.drag([1, 1]);
  expect(await life.cells()).toEqual(["-9,-9", "-8,-9", "-9,-8", "-8,-8", ...GLIDER_CELLS]);
});

test("a link carries the pattern, rule, generation and view", async ({ life, page, browser }) => {
  await life.start(inRule("B36/S23:T40,30", GLIDER));
  await life.keys(".", "ArrowLeft", "-");
  await life.button("Share a link").click();
  await life.button("Copy link").click();
  await life.button("Copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await life.keys("Escape");

  const other = new LifePage(await browser.newPage());
  await other.visit(link);
  await expect(other.rule).toHaveText("B36/S23:T40,30");
  await expect(other.generation).toHaveText("1");
  expect(await other.inked()).toEqual(await life.inked());
  expect(await other.cells()).toEqual(await life.cells());
  await other.page.close();
});

test("a pattern too large for a link says so and offers the file", async ({ life, page }) => {
  await life.start(inRule("B3/S23:T600,600"));
  await life.keys("d");
  await life.button("Fill").click();
  await life.button("Share a link").click();
  await expect(page.getByRole("alert")).toContainText("too large for a link");
  const { bytes } = await downloaded(page, () => life.button("Download the file").click());
  expect(`${gunzipSync(bytes)}`).toContain("#R B3/S23:T600,600");
});

test("a bad link is refused, and the saved work opens", async ({ life }) => {
  await life.start();
  await saveWork(life, "Mine", GLIDER);
  const view = { x: "0", y: "0", zoom: 4 };
  const good = linkTo({ pattern: "3o!", view });
  for (const [link, message] of [
    [good.slice(0, -3), "damaged"],
    ["#life/1/%%%", "damaged"],
    [linkTo({ pattern: 7, view }), "damaged"],
    [linkTo({ pattern: `o!${" ".repeat(5 << 20)}`, view }), "too large"],
    [good.replace("/1/", "/2/"), "newer release"],
    [linkTo({ pattern: "x = 1, y = 1\n?!", view }), /line 2/i],
  ] as const) {
    await life.visit(link);
    await expect(life.notice).toContainText(message);
    await expect(life.population).toHaveText("5");
  }
});

test("work survives a reload, with its view and its way back to the start", async ({ life, page }) => {
  await life.start();
  await life.drag([0, 0], [2, 0]);
  await life.keys(".");
  await expect.poll(() => life.stored()).toContain("#G 1");
  await page.reload();
  await expect(life.generation).toHaveText("1");
  expect(await life.colourAt([1, -1])).toBe(ALIVE);
  await life.button("Reset").click();
  expect(await life.cells()).toEqual(["0,0", "1,0", "2,0"]);
});

test("opening a link never destroys the saved work", async ({ life, page }) => {
  await life.start();
  await saveWork(life, "Mine", GLIDER);
  await life.start("3o!");
  await life.button("Back to my work").click();
  await expect(life.population).toHaveText("5");

  await page.goto(linkTo({ pattern: "#N Theirs\n3o!", view: { x: "0", y: "0", zoom: 4 } }));
  await life.button("Back to my work").waitFor();
  await life.drag([9, 9]);
  await expect.poll(() => life.stored()).toContain("Theirs");
  await page.reload();
  await expect(life.population).toHaveText("4");
  await life.tab("Library");
  await life.card("Mine").click();
  expect(await life.cells()).toEqual(GLIDER_CELLS);
});

test("two tabs keep both their works", async ({ life, context }) => {
  const other = new LifePage(await context.newPage());
  await other.visit();
  await life.visit();
  await saveWork(life, "First", GLIDER);
  await saveWork(other, "Second", "3o!");
  await expect(other.notice).toContainText("Another tab");
  await other.button("Show").click();
  await other.card("First").click();
  await expect(other.population).toHaveText("5");
});

test("a version 1 autosave and share link still open", async ({ life, page }) => {
  await plantRecord(page, "life", JSON.parse(versionOne("life-autosave.json")));
  for (const address of ["#life", versionOne("life-link.txt")]) {
    await life.visit(address);
    await expect(page.getByTestId("name")).toHaveText("Version 1");
    await expect(life.rule).toHaveText("B36/S23:T40,30");
    await expect(life.generation).toHaveText("4");
    expect(await life.colourAt([2, 1])).toBe(ALIVE);
    expect(await life.cells()).toEqual(["2,1", "3,2", "1,3", "2,3", "3,3"]);
  }
});
