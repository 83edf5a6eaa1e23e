import { BREEDER, champion, expect, LOOP, STUCK, test } from "./corewar-page";
import { downloaded } from "./fixtures";

test("a tournament ranks, marks the process limit, exports CSV and replays a battle", async ({ corewar, page }) => {
  const formula = "=1+1, <b>";
  await corewar.start({ Loop: LOOP, [formula]: STUCK, Once: `st r1, 6\nlive %0\n${STUCK}`, Breeder: BREEDER });
  await corewar.tab("Battle");
  await page.getByLabel("Process limit").fill("50");
  await corewar.enter("Loop", formula, "Once", "Breeder");
  await corewar.button("Play 12 battles").click();
  const rows = page.getByTestId("ranking").locator("tbody tr");
  await expect(rows).toHaveText(["1 Loop402·WW!", "2 Once222L·W!", `3 ${formula}042LL·!`, "3 Breeder006!!!·"]);

  const { bytes } = await downloaded(page, () => corewar.button("Export CSV").click());
  const lines = `${bytes}`.split("\r\n");
  expect(lines[0]).toContain(`"unfinished","against Loop","against Once","against ${formula}"`);
  expect(lines[3]).toBe(`3,"'${formula}",0,4,0,2,"lost","lost","","limit"`);

  await page.getByRole("button", { name: "Once lost to Loop" }).click();
  await expect(corewar.names).toHaveText(["Once", "Loop"]);
  await corewar.runToEnd();
  await expect(corewar.winner).toHaveText("Player 2, Loop, wins.");
});

test("a long tournament shows its progress, and cancelling ends its workers", async ({ corewar, page }) => {
  await corewar.visit();
  await corewar.tab("Rank");
  const breeders = Array.from({ length: 60 }, (_, index) => [`${index}.s`, champion(`Breeder ${index}`, BREEDER)]);
  await corewar.choose("Add files", { ...Object.fromEntries(breeders), "bad.s": champion("Bad", "oops") });
  await corewar.button("Play 4,970 battles").click();
  await expect(corewar.notice.filter({ hasText: "Left out" })).toContainText("Bad: line 3");
  await expect(page.getByRole("heading", { name: /^[1-9]\d* of 4,830 battles/ })).toBeVisible();
  await corewar.button("Cancel").click();
  await expect(page.getByRole("heading", { name: /Cancelled after [1-9]/ })).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(1);
});

test("a gauntlet lists the losses, replays one, and after an edit shows what changed", async ({ corewar, page }) => {
  const once = `st r1, 6\nlive %0\n${STUCK}`;
  await corewar.start({ Mine: once, Stuck: STUCK, Slow: `sti r1, %:beat, %1\nld %0, r2\nbeat: live %0\nzjmp %0` });
  await corewar.enter("Stuck", "Slow");
  await corewar.button("Gauntlet").click();
  await corewar.button("Play 4 battles").click();
  await expect(page.getByTestId("gauntlet-score")).toContainText("Mine won 2 of 4 battles");
  const losses = page.getByTestId("losses").getByRole("button");
  await expect(losses).toHaveText([/^Lost to Slow as player 1/, /^Lost to Slow as player 2/]);
  await losses.last().click();
  await corewar.runToEnd();
  await expect(corewar.winner).toHaveText("Player 1, Slow, wins.");
  await expect(page.getByTestId("stale")).toHaveCount(0);

  await corewar.tab("Code");
  await corewar.write(champion("Mine", LOOP));
  await corewar.tab("Rank");
  await expect(page.getByTestId("stale")).toContainText("Mine has changed");
  await corewar.button("Play 4 battles").click();
  await expect(page.getByRole("heading", { name: "2 gained, 0 lost" })).toBeVisible();
  await expect(page.getByTestId("changes").getByRole("button")).toHaveText([/^Beat Slow/, /^Beat Slow/]);
  await expect(losses).toHaveCount(0);
});
