// Plays both games in Chromium, at the address given.
import { chromium, expect as impatiently, type Page } from "@playwright/test";
import { champion, STUCK } from "../browser/corewar-page";
import { decodeImage, downloaded } from "../browser/fixtures";
import { ALIVE, DEAD } from "../browser/life-page";
import { systemChromium } from "../browser/site";

// This runs outside the test runner, and so without its configuration.
const expect = impatiently.configure({ timeout: 30_000 });

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** Opens an RLE file, steps it, downloads a GIF of it and plays it. */
async function playLife(page: Page, site: string) {
  const [generation, population] = [page.getByTestId("generation"), page.getByTestId("population")];
  await page.goto(`${site}#life`);
  await population.waitFor();
  await page.getByTestId("open-file").setInputFiles(file("r-pentomino.rle", "b2o$2o$bo!"));
  await expect(population).toHaveText("5");
  await expect(generation).toHaveText("0");
  await page.getByTestId("step").click();
  await expect(generation).toHaveText("1");
  await expect(population).toHaveText("6");
  const middleColumn = (canvas: HTMLCanvasElement) => {
    const column = canvas.getContext("2d")?.getImageData(canvas.width / 2 - 4, 0, 1, canvas.height).data ?? [];
    const pixels = new DataView(new Uint8Array(column).buffer);
    return Array.from({ length: canvas.height }, (_, y) => pixels.getUint32(4 * y) >>> 8);
  };
  await expect.poll(() => page.getByTestId("life-canvas").evaluate(middleColumn)).toContain(ALIVE);

  await page.getByTestId("export-gif").click();
  await page.getByLabel("Region", { exact: true }).selectOption("Typed bounds");
  for (const [label, value] of Object.entries({ Left: -1, Top: 0, Right: 2, Bottom: 2, Frames: 2, Zoom: 1 })) {
    await page.getByLabel(label, { exact: true }).fill(`${value}`);
  }
  await expect(page.getByTestId("gif-size")).toHaveText("4 × 3 pixels · 2 frames");
  const { bytes } = await downloaded(page, () => page.getByTestId("download-gif").click());
  const { frames, loops } = await decodeImage(page, bytes);
  const pictures = frames.map(({ pixels }) => pixels.map((pixel) => (pixel === DEAD ? "." : "#")).join(""));
  expect(pictures.map((picture) => picture.match(/.{4}/g)?.join(" "))).toEqual([".### .#.. .##.", ".##. #..# .##."]);
  expect(loops).toBe(true);

  if (await page.getByRole("dialog").isVisible()) await page.keyboard.press("Escape");
  await page.getByTestId("play").click();
  await expect.poll(async () => Number(await generation.textContent())).toBeGreaterThan(5);
}

/** Opens two champions, steps their battle and runs it to the end. */
async function playCorewar(page: Page, site: string) {
  await page.goto(`${site}#corewar`);
  const names = page.getByTestId("score").locator(".name");
  await names.first().waitFor();
  const champions = [file("a.s", champion("Idle", STUCK)), file("b.s", champion("Once", `live %-2\n${STUCK}`))];
  await page.getByTestId("open-file").setInputFiles(champions);
  await expect(names).toHaveText(["Idle", "Once"]);
  await page.getByTestId("step").click();
  await expect(page.getByTestId("cycle")).toHaveText("1");
  await page.getByTestId("run-to-end").click();
  await expect(page.getByTestId("winner")).toHaveText("Player 2, Once, wins.");
  await expect(page.getByTestId("cycle")).toHaveText("3072");
}

const site = process.argv[2];
if (!site) throw new Error("Give the site's address.");

const browser = await chromium.launch({ executablePath: systemChromium() });
try {
  const page = await browser.newPage();
  const errors: Error[] = [];
  page.on("pageerror", (error) => errors.push(error));
  await playLife(page, site);
  await playCorewar(page, site);
  expect(errors).toEqual([]);
} finally {
  await browser.close();
}
