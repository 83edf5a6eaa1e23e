import { dropFiles, versionThree, versionTwo } from "./fixtures";
import { ALIVE, DEAD, expect, GLIDER, type LifePage, test } from "./life-page";

async function open(life: LifePage, script: string, body = GLIDER) {
  await life.start();
  await life.openFile(`#C [[ ${script} ]]\n${body}`);
  await expect(life.name).toHaveText("pattern");
  await expect(life.canvas).toHaveAttribute("aria-busy", "false");
}

/** The box around the canvas's pure red pixels, from its middle. */
function redBox(life: LifePage) {
  return life.canvas.evaluate((canvas: HTMLCanvasElement) => {
    const { width, height } = canvas;
    const pixels = new Uint32Array(
      canvas.getContext("2d")?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(),
    );
    const [first, last] = [pixels.indexOf(0xff0000ff), pixels.lastIndexOf(0xff0000ff)];
    return first < 0
      ? undefined
      : { top: Math.floor(first / width) - height / 2, bottom: Math.floor(last / width) - height / 2 };
  });
}

test("it starts by itself at its own speed, and stops where it says", async ({ life, page }) => {
  await open(life, "AUTOSTART GPS 50 STEP 7 STOP 100 STARS LAYERS 4");
  await expect(page.getByTestId("speed")).toHaveText("×7");
  await expect(life.generation).toHaveText("100");
  await life.button("Play").click();
  await expect.poll(() => life.count()).toBeGreaterThan(100n);
  await expect(page.getByTestId("ignored")).toContainText("STARS, LAYERS");
});

test("a tracked loop comes back, and keeps its spaceship in the middle", async ({ life }) => {
  await open(life, "ZOOM 16 TRACKLOOP 400 1/4 1/4 STEP 40 GPS 10");
  const start = await life.inked();
  await life.reach(360);
  expect(await life.inked()).toEqual(start);
  await life.keys("Space");
  await expect.poll(() => life.count(), { intervals: [50] }).toBeLessThan(360n);
  await life.keys("Space");
  expect(Number(await life.field("Timeline").getAttribute("max"))).toBe(400);
});

test("the camera moves evenly between waypoints, and a pause holds the run", async ({ life }) => {
  await open(life, 'ZOOM 16 GPS 60 T 20 X 10 PAUSE 600 "Waiting" T 40', "2o$2o!");
  await life.reach(10);
  expect([await life.colourAt([-6, 0]), await life.colourAt([0, 0])]).toEqual([ALIVE, DEAD]);
  await life.keys("Space");
  await expect(life.generation).toHaveText("20");
  await expect.poll(async () => (await life.inked()).bottom).toBeGreaterThan(500);
  await expect(life.generation).toHaveText("20");
  await expect(life.button("Pause")).toBeVisible();
});

test("its colours hold until the user chooses a theme", async ({ life }) => {
  await open(life, "ZOOM 16 THEME Mono COLOR ALIVE 1 2 3 COLOR BACKGROUND LightBlue GRID OFF", "2o$2o!");
  expect([await life.colourAt([0, 0]), await life.colourAt([4.5, 4])]).toEqual([0x010203, 0xadd8e6]);
  await life.tab("View");
  await life.button("Paper").click();
  await expect.poll(() => life.colourAt([0, 0])).toBe(ALIVE);
});

test("a label shows at its times and follows its track, and an arrow joins its cells", async ({ life }) => {
  await open(
    life,
    'ZOOM 16 COLOR LABEL Red LABELSIZE 30 LABELT 10 30 0 LABELTRACK 0 1/2 LABEL 0 -9 16 "HHH"',
    "2o$2o!",
  );
  expect(await redBox(life)).toBeUndefined();
  for (const [generation, row] of [
    [10, -9],
    [30, 1],
  ] as const) {
    await life.reach(generation);
    const { top = NaN, bottom = NaN } = (await redBox(life)) ?? {};
    expect(Math.abs((top + bottom) / 2 - 16 * (row - 0.5))).toBeLessThan(5);
  }
  await life.reach(31);
  expect(await redBox(life)).toBeUndefined();

  await open(life, "ZOOM 16 COLOR ARROW #ff0000 ARROWSIZE 4 ARROW 5 -4 5 6 16", "2o$2o!");
  const { top = NaN, bottom = NaN } = (await redBox(life)) ?? {};
  expect([Math.round(top / 8), Math.round(bottom / 8)]).toEqual([-9, 11]);
});

test("pasted cells are part of the run, also after a reload and when they are typed", async ({ life }) => {
  await open(life, "RLE block 2o$2o! PASTE block 10 0 PASTET 20 PASTE block 20 0", "2o$2o!");
  await expect(life.population).toHaveText("8");
  await life.reach(10);
  await life.reload();
  await life.reach(20);
  await expect(life.population).toHaveText("12");
  await life.button("Edit the name and comments").click();
  await life.field("Comments").fill("[[ PASTET 30 PASTE 2o$2o! 30 0 ]]");
  await life.button("Done").click();
  await life.reach(40);
  await expect(life.population).toHaveText("16");
  await life.reach(19);
  await expect(life.population).toHaveText("8");
});

test("a saved file goes on as the run that it was saved from", async ({ life }) => {
  await open(life, "RECIPE gaps 20 20 PASTET 10 gaps PASTEMODE XOR PASTE 2o$2o! 9 0", `#CXRLE Gen=500\n${GLIDER}`);
  await life.reach(515);
  const files = [await life.save(), await life.save("Macrocell")];
  await life.reach(560);
  await expect(life.population).toHaveText("9");
  const straight = await life.cells();
  for (const { bytes, name } of files) {
    await life.openFile(bytes, name);
    await expect(life.generation).toHaveText("515");
    await life.reach(535);
    await expect(life.population).toHaveText("5");
    await life.reach(560);
    expect(await life.cells()).toEqual(straight);
  }
});

test("stored scripts of versions 2 and 3 keep their future", async ({ life, page }) => {
  const imported = async () => {
    await dropFiles(page, { "work.json": versionThree("life-work.json") });
    await expect(life.notice).toContainText(/imported/i);
    await life.work.open("Stored");
  };
  for (const [name, arrive] of [
    ["Scripted", () => life.visit(versionTwo("life-script-link.txt"))],
    ["Shared", () => life.visit(versionThree("life-link.txt"))],
    ["Stored", imported],
  ] as const) {
    await arrive();
    await expect(life.name).toHaveText(name);
    await life.reach(59);
    await expect(life.population).toHaveText("4");
    await life.reload();
    await life.reach(60);
    expect((await life.cells()).at(-1)).toBe("16,21");
  }
});

test("a script that is still being typed at a reload is carried out, and only once", async ({ life }) => {
  await open(life, "ZOOM 8", "2o$2o!");
  await life.reach(10);
  await life.button("Edit the name and comments").click();
  await life.field("Comments").fill("[[ PASTEMODE XOR PASTE 2o$2o! 10 0 PASTET 30 PASTE 2o$2o! 20 0 ]]");
  await life.page.reload();
  await expect(life.population).toHaveText("8");
  await expect(life.generation).toHaveText("10");
  await life.reload();
  await life.reach(30);
  await expect(life.population).toHaveText("12");
});

test("a script typed into a version 2 document is not migrated by a reload before the save", async ({ life, page }) => {
  await life.start();
  await dropFiles(page, { "work.json": versionTwo("life-work.json") });
  await expect(life.notice).toContainText(/imported/i);
  await life.work.open("Timeline");
  await life.button("Edit the name and comments").click();
  await life.stallSavesAfter("edit");
  await life.field("Comments").fill("Typed [[ KILLGLIDERS ]]");
  await life.reload();
  await life.button("Edit the name and comments").click();
  await expect(life.field("Comments")).toHaveValue("Typed [[ KILLGLIDERS ]]");
});
