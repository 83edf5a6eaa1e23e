import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, GLIDER, test } from "./life-page";
import { serve, siteFolder } from "./site";

test("each game loads when it is first shown, and keeps its state", async ({ life, page }) => {
  await life.start(GLIDER);
  await life.keys(".");
  await page.getByRole("link", { name: "Corewar" }).click();
  await expect(page.getByTestId("arena")).toBeVisible();
  await expect(page).toHaveTitle("Corewar · Zeroplayer");
  await page.getByRole("link", { name: "Life" }).click();
  await expect(life.generation).toHaveText("1");
  await expect.poll(async () => (await life.inked()).count).toBe(5 * 15 * 15);
});

test("a browser without wasm SIMD gets a plain message", async ({ page }) => {
  await page.addInitScript(() => {
    WebAssembly.validate = () => false;
  });
  await page.goto("#life");
  await expect(page.getByRole("main")).toContainText("It needs WebAssembly with SIMD");
});

test("the Content-Security-Policy stops injected scripts and styles", async ({ life, page, faults }) => {
  await life.visit();
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<style>body { display: none }</style>"));
  await page.addScriptTag({ content: "document.title = 'injected'" }).catch(() => undefined);
  await expect.poll(() => faults.length).toBe(2);
  faults.length = 0;
  await expect(life.canvas).toBeVisible();
  await expect(page).toHaveTitle("Life · Zeroplayer");
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("the site is installable, works offline after one visit, and takes a new release", async ({ life, page }) => {
    const folder = mkdtempSync(join(tmpdir(), "zeroplayer-"));
    cpSync(siteFolder, folder, { recursive: true });
    let site = await serve(folder);
    try {
      await life.visit(site.url);
      await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
      const browser = await page.context().newCDPSession(page);
      const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
      expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);

      site.close();
      await life.visit(site.url);
      await life.tab("Library");
      await life.card("Glider").click();
      await life.keys("i");
      await expect(page.getByTestId("verdict")).toContainText("Spaceship");
      await page.getByRole("link", { name: "Corewar" }).click();
      await expect(page.getByTestId("cycle")).toBeVisible();

      const edit = (file: string, from: RegExp, to: string) =>
        writeFileSync(join(folder, file), readFileSync(join(folder, file), "utf8").replace(from, to));
      edit("index.html", /<body>/, '<body id="second">');
      edit("sw.js", /(index\.html["`],revision:["`])/, "$1second");
      site = await serve(folder, Number(new URL(site.url).port));
      await life.visit(site.url);
      await life.button("Reload").click();
      await expect(page.locator("#second")).toBeAttached();
    } finally {
      site.close();
      rmSync(folder, { recursive: true });
    }
  });
});
