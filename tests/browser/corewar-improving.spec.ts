import { BLUE, champion, expect, LOOP, ORANGE, STUCK, test } from "./corewar-page";

test("the post-mortem says who ran whose lives, and each item leads to its cycle", async ({ corewar, page }) => {
  await corewar.start({ Giver: "ld %0, r2\nloop: live %-2\nzjmp %:loop", Taker: STUCK });
  await corewar.runToEnd();
  await corewar.button("Why?").click();
  const loser = page.getByTestId("report").first();
  await expect(loser.getByRole("heading")).toHaveText("1Giver");
  const given = loser.getByRole("listitem").first();
  await expect(given).toContainText(/Cycle 15.*1,?932 lives.*Taker.*Giver, line 4/);
  await given.getByRole("button", { name: "Cycle 15" }).click();
  await expect(corewar.cycle).toHaveText("15");

  await given.getByRole("button", { name: "line 4" }).click();
  await corewar.write(champion("Giver", LOOP));
  await corewar.tab("Battle");
  await expect(loser.getByRole("heading")).toHaveText("2Taker");
});

test("the margin has each line's runs and cycles, and each loop's cost", async ({ corewar, page }) => {
  await corewar.start({ Once: `live %-1\n${STUCK}` });
  await corewar.button("Show the profile in the margin").click();
  // It dies in cycle 3,072, and jumps every 20 cycles from the 15th.
  await expect(page.locator(".profile span")).toHaveText(["1× 10 cy", "1× 5 cy", "152× 3.04K cy"]);
  await expect(page.locator(".loop")).toHaveText("↺ to line 5: 20 cycles a pass, 152×, no live");
  await corewar.write(champion("Broken", "live"));
  await expect(corewar.outcome).toContainText("has errors");
  await expect(page.locator(".profile span")).toHaveCount(0);
  await corewar.write(champion("Loop", LOOP));
  await expect(page.locator(".loop")).toContainText("to line 5: 30 cycles a pass");
});

test.describe("on a sharp screen", () => {
  test.use({ deviceScaleFactor: 2, reducedMotion: "reduce" });

  test("a process can be marked in its owner's colour, and the choice is kept", async ({ corewar, page }) => {
    await corewar.start({ Visitor: `live %-1\nlfork %2044\n${STUCK}`, Host: STUCK });
    await corewar.goTo(1010);
    const ground = () => expect.poll(async () => (await corewar.colours(2049)).ground);
    await ground().toBe(ORANGE);
    await corewar.tab("Battle");
    await page.getByLabel("Mark each process in its owner's colour").check();
    await ground().toBe(BLUE);
    await page.reload();
    await ground().toBe(BLUE);
  });
});

test("the tuner finds the winning number, scores it on unseen opponents, and offers the source", async ({
  corewar,
  page,
}) => {
  // An offset of 1 puts its number into the live.
  const source = (offset: number) => `sti r1, %:beat, %${offset} # tune 1..9\nld %0, r2\nbeat: live %0\nzjmp %:beat`;
  const once = (pad: string) => `st r1, 6\nlive %0\n${pad}\n${STUCK}`;
  await corewar.start({ Mine: source(9), Seen: once(""), Unseen: once("aff r1") });
  await corewar.enter("Seen", "Unseen");
  await corewar.button("Tune").click();
  await expect(page.getByTestId("marks")).toHaveText("Mine, line 39 of 1 to 9");
  await corewar.button("Tune against 2 opponents").click();
  await expect(page.getByTestId("tuner-scores").locator("tbody tr")).toHaveText(["Tuned against202", "Never seen202"]);
  await expect(page.getByTestId("tuned-values")).toContainText("9 → 3");
  await corewar.button("Use the new source").click();
  await expect(corewar.button("The new source is seated")).toBeDisabled();
  await expect(page.getByLabel("Unseen")).toBeChecked();
  await expect(corewar.notice).toHaveCount(0);
  await corewar.tab("Code");
  await expect.poll(() => corewar.text()).toBe(champion("Mine", source(3)));
  await corewar.work.open(1);
  await expect.poll(() => corewar.text()).toBe(champion("Mine", source(9)));
});

test("the tuner can be cancelled, which ends its workers", async ({ corewar, page }) => {
  await corewar.start({ Mine: `${LOOP}\nld %5, r3 # tune 1..100000` });
  await corewar.tab("Rank");
  await corewar.button("Tune").click();
  await page.getByTestId("start-tuner").click();
  await expect(page.getByRole("heading", { name: /^[1-9][\d,]* of .* battles/ })).toBeVisible();
  await corewar.button("Cancel").click();
  await expect(page.getByTestId("start-tuner")).toBeEnabled();
  await expect(page.getByTestId("tuner-scores")).toHaveCount(0);
  await expect.poll(() => page.workers().length).toBe(1);
});
