import { BLUE, BREEDER, builtIn, champion, expect, LOOP, ORANGE, STUCK, test, WHITE } from "./corewar-page";
import { decodeImage, downloaded } from "./fixtures";

test("the samples play at once, pause, step and run to a winner", async ({ corewar, page }) => {
  await corewar.visit();
  await expect(corewar.names).toHaveText(["Hydra", "Tide"]);
  await expect(corewar.winner).toBeEmpty();
  for (let steps = 0; steps < 3; steps++) await page.getByTestId("step").click();
  await expect(corewar.cycle).toHaveText("3");
  await page.getByTestId("play").click();
  await expect.poll(async () => Number(await corewar.cycle.textContent())).toBeGreaterThan(100);
  await page.getByTestId("play").click();
  await expect(page.getByTestId("play")).toHaveAccessibleName("Play");
  await corewar.runToEnd();
  await expect(corewar.winner).toHaveText("Player 1, Hydra, wins.");
});

test("a run asked for straight after opening files is of those files", async ({ corewar }) => {
  await corewar.visit();
  await corewar.open({ "a.s": champion("Idle", STUCK), "b.s": champion("Once", `live %-2\n${STUCK}`) });
  await corewar.runToEnd();
  await expect(corewar.winner).toHaveText("Player 2, Once, wins.");
  await expect(corewar.cycle).toHaveText("3072");
  await expect(corewar.outcome).toHaveText("Last reported alive in cycle 10; Idle never.");
});

test.describe("on a sharp screen", () => {
  // Strokes are then wide enough to have their colour unblended.
  test.use({ deviceScaleFactor: 4, reducedMotion: "reduce" });

  test("cells have their writer's colour, and are inverted under a process", async ({ corewar }) => {
    // Process 3 is the child, which writes at 207 and walks on. Process 4 lands in player 2's loop and stays there.
    const code = "ld %0, r2\nfork %:child\nlfork %2045\nzjmp %0";
    await corewar.start({ Painter: `${code}\nchild: st r1, 191`, Still: STUCK });
    const isInverted = async (address: number, ground: string) =>
      expect.poll(() => corewar.colours(address)).toEqual({ ground, text: "0,0,0" });
    await isInverted(0, BLUE);
    await isInverted(2048, ORANGE);
    expect((await corewar.colours(1)).text).toBe(BLUE);
    expect((await corewar.colours(2049)).text).toBe(ORANGE);
    const grey = (await corewar.colours(207)).text.split(",").map(Number);
    expect(Math.max(...grey) - Math.min(...grey)).toBeLessThan(16);

    await corewar.goTo(900);
    await isInverted(111, WHITE);
    for (const address of [207, 210]) expect((await corewar.colours(address)).text).toBe(BLUE);
    expect((await corewar.colours(211)).text).toBe(`${grey}`);

    await corewar.open({
      "a.s": champion("Visitor", `live %-1\nlfork %2044\n${STUCK}`),
      "b.s": champion("Host", STUCK),
    });
    await corewar.goTo(1010);
    await isInverted(2049, ORANGE);
  });
});

test("a write and a live flash, then fade, unless motion is reduced", async ({ corewar, page }) => {
  await corewar.start({ Writer: `st r1, 100\nlive %-1\n${STUCK}` });
  /** Steps, and counts the colours that a cell's corner goes through in the next second. */
  const shadesAfterStep = (address: number) =>
    page.getByTestId("arena").evaluate(async (canvas: HTMLCanvasElement, address) => {
      const [x, y] = [((address % 64) * canvas.width) / 64, (Math.floor(address / 64) * canvas.height) / 64];
      const shades = new Set<string>();
      dispatchEvent(new KeyboardEvent("keydown", { key: "." }));
      for (let frames = 0; frames < 60; frames++) {
        shades.add(`${canvas.getContext("2d")?.getImageData(x, y, 1, 1).data}`);
        await new Promise(requestAnimationFrame);
      }
      return shades.size;
    }, address);
  for (const [cycle, address] of [
    [4, 100],
    [14, 5],
  ] as const) {
    await page.emulateMedia({ reducedMotion: "no-preference" });
    await corewar.goTo(cycle);
    expect(await shadesAfterStep(address)).toBeGreaterThan(2);
    await page.emulateMedia({ reducedMotion: "reduce" });
    await corewar.goTo(cycle);
    expect(await shadesAfterStep(address)).toBeLessThanOrEqual(2);
  }
});

test("the battle's figures and each player's are shown", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP, Stuck: STUCK });
  await corewar.goTo(1600);
  const figures = { "cycle-to-die": "1486", "cycle-delta": "50", lives: "3/21", checks: "0/10", processes: "1" };
  for (const [id, text] of Object.entries(figures)) await expect(page.getByTestId(id)).toHaveText(text);
  await expect(page.getByTestId("score")).toHaveText([
    /Loop1 proc.last live 1600lives 3/,
    /Stuck0 proc.last live –lives 0/,
  ]);
});

test("the slowest speed goes a cycle at a time, and the fastest to the end", async ({ corewar, page }) => {
  await corewar.visit();
  await page.getByLabel("Speed").fill("0");
  await page.getByTestId("play").click();
  await expect(corewar.cycle).toHaveText(/^[2-9]$/);
  await page.getByLabel("Speed").press("End");
  await expect(corewar.winner).toContainText("Hydra");
});

test("the charts follow territory and processes up to the cycle shown", async ({ corewar, page }) => {
  await corewar.start({ Writer: `st r1, 100\nfork %3\n${STUCK}`, Loop: LOOP });
  await corewar.tab("Battle");
  await corewar.goTo(900);
  await expect(page.getByTestId("legend-territory").getByRole("listitem")).toHaveText([/Writer 22/, /Loop 22/]);
  await expect(page.getByTestId("legend-processes").getByRole("listitem")).toHaveText([/Writer 2$/, /Loop 1$/]);
  const hasLine = (canvas: HTMLCanvasElement, colour: string) =>
    `,${canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data},`.includes(`,${colour},`);
  const chart = page.getByRole("img", { name: "Processes, by cycle" }).locator("canvas");
  await expect.poll(() => chart.evaluate(hasLine, BLUE)).toBe(true);
});

test("the 2018 variant changes what lld loads", async ({ corewar, page }) => {
  await corewar.start({ Reader: `lld 0, r2\n${STUCK}` });
  for (const [variant, value] of Object.entries({
    "The reference VM": "3536",
    "The 2018 championship": "0x0dd00000",
  })) {
    await corewar.tab("Battle");
    await page.getByLabel("Variant").selectOption(variant);
    await corewar.tab("Debug");
    await corewar.button("Step an instruction").click();
    await expect(corewar.cycle).toHaveText("10");
    await expect(corewar.process).toContainText(`r2${value}`);
  }
});

test("the process limit is adjustable, and ends a battle with no winner", async ({ corewar, page }) => {
  await corewar.start({ Breeder: BREEDER });
  await corewar.tab("Battle");
  const limit = page.getByLabel("Process limit");
  await expect(limit).toHaveValue("2,000,000");
  await limit.fill("many");
  await limit.press("Enter");
  await expect(page.getByRole("alert")).toContainText("whole number");
  await limit.fill("100");
  await limit.press("Enter");
  await corewar.runToEnd();
  await expect(corewar.outcome).toContainText("no winner: the battle would have more than 100 processes");
  await expect(page.getByTestId("processes")).toHaveText("64");
  await expect(corewar.winner).toBeEmpty();
});

test("a battle downloads as a looping GIF in the arena's colours", async ({ corewar, page }) => {
  await corewar.start({ Writer: "st r1, 100", Loop: LOOP });
  await page.getByTestId("export-gif").click();
  await page.getByLabel("Last cycle").fill("20");
  await page.getByLabel("Frames").fill("3");
  const { name, bytes } = await downloaded(page, () => page.getByTestId("download-gif").click());
  const { width, frames, loops } = await decodeImage(page, bytes);
  expect([name, frames.length, loops]).toEqual(["Writer vs Loop.gif", 3, true]);
  const corner = (frame: number, address: number) =>
    frames[frame]?.pixels[(address >> 6) * 7 * width + (address % 64) * 9];
  expect([corner(0, 0), corner(0, 2048), corner(1, 10), corner(2, 20)]).toEqual([
    0x56b4e9, 0xe69f00, 0xffffff, 0xffffff,
  ]);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 780 }, deviceScaleFactor: 2 });

  test("the arena zooms until its bytes can be read, and fits again", async ({ corewar, page }) => {
    await corewar.visit();
    await corewar.open({ "pulse.s": builtIn("pulse") });
    await expect(corewar.names).toHaveText(["Pulse"]);
    await page.keyboard.press("ArrowRight");
    await corewar.button("Side panel").click();
    const cellWidth = async () => (await page.locator(".ring.chosen").boundingBox())?.width;
    for (let times = 0; times < 3; times++) await corewar.button("Zoom in").click();
    expect(await cellWidth()).toBeGreaterThan(24);
    await corewar.button("Fit").click();
    expect(await cellWidth()).toBeLessThan(390 / 64);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});

test("a refused process limit leaves the last one, and not its own first digits", async ({ corewar, page }) => {
  await corewar.start({ Breeder: BREEDER });
  await corewar.tab("Battle");
  const limit = page.getByLabel("Process limit");
  await limit.fill("100");
  await limit.press("Enter");
  for (const refused of ["30000000", "12k5"]) {
    await limit.press("ControlOrMeta+a");
    await limit.pressSequentially(refused);
    await corewar.runToEnd();
    await expect(page.getByRole("alert")).toContainText("whole number");
    await expect(corewar.outcome).toContainText("more than 100 processes");
  }
  await page.reload();
  await corewar.tab("Battle");
  await expect(limit).toHaveValue("100");
});
