import { BREEDER, CorewarPage, champion, expect, LOOP, STUCK, test } from "./corewar-page";
import { downloaded, versionOne } from "./fixtures";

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

test("a shelved champion's earlier version stays out of its gauntlet, even after a reload", async ({
  corewar,
  page,
}) => {
  await corewar.visit();
  await corewar.write(champion("Mine", LOOP));
  await corewar.source.press("ControlOrMeta+s");
  await expect(corewar.notice).toContainText("Mine is on the shelf");
  await corewar.write(champion("Mine", `${LOOP}\naff r1`));
  await page.reload();
  await corewar.tab("Rank");
  await corewar.button("Gauntlet").click();
  await corewar.button("Play 20 battles").click();
  await expect(page.getByTestId("gauntlet-score")).toContainText(/Mine won \d+ of 20 battles/);
});

test("a gauntlet is not compared with another champion's, or with one under other rules", async ({ corewar, page }) => {
  await corewar.start({ Mine: STUCK, Other: `${LOOP}\naff r1`, Loop: LOOP });
  await corewar.enter("Loop");
  await corewar.button("Gauntlet").click();
  const play = async (text: string) => {
    await corewar.button("Play 2 battles").click();
    await expect(page.getByTestId("gauntlet-score")).toContainText(text);
  };
  const comparison = page.getByRole("heading", { name: "Since the last version" });
  await play("Mine won");
  await page.getByLabel("Champion", { exact: true }).selectOption("2: Other");
  await play("Other won");
  await expect(comparison).toHaveCount(0);

  await corewar.tab("Code");
  await corewar.write(champion("Other", STUCK));
  await corewar.tab("Battle");
  await page.getByLabel("Process limit").fill("77");
  await corewar.tab("Rank");
  await expect(page.getByTestId("stale")).toContainText("rules have changed");
  await play("at most 77 processes");
  await expect(comparison).toHaveCount(0);
});

test("a ranking and its pasted entrants outlast a replay and a reload, in this tab and another", async ({
  corewar,
  page,
  context,
}) => {
  await corewar.visit();
  for (const [name, code] of Object.entries({ A: LOOP, B: STUCK, C: `live %-1\n${STUCK}` })) {
    await corewar.paste(champion(name, code));
    await expect(corewar.names.filter({ hasText: name })).toBeVisible();
  }
  await corewar.rank("A", "B", "C");
  const table = await page.getByTestId("ranking").innerText();
  await page.getByRole("button", { name: /^B lost to A/ }).dblclick();
  await expect(corewar.names).toHaveText(["B", "A"]);
  await expect(page.getByLabel("C", { exact: true })).toBeChecked();
  await page.reload();
  const other = new CorewarPage(await context.newPage());
  await other.visit();
  for (const tab of [corewar, other]) {
    await tab.tab("Rank");
    await expect(tab.page.getByTestId("ranking")).toHaveText(table, { useInnerText: true });
    await expect(tab.button("Play 6 battles")).toBeEnabled();
    await expect(tab.page.getByTestId("stale")).toHaveCount(0);
  }
});

test("a new ranking replaces the last, unless that has been given a name", async ({ corewar, page }) => {
  const { work } = corewar;
  await corewar.visit();
  await corewar.rank("Ember", "Pulse");
  await work.show();
  await work.button("Rename Ranking of 2 champions").click();
  await page.keyboard.type("Heats");
  await page.keyboard.press("Enter");
  await expect(work.names).toHaveText(["Heats"]);
  await work.close();
  const rows = page.getByTestId("ranking").locator("tbody tr");
  for (const [name, count] of Object.entries({ Scout: 3, Cuckoo: 4 })) {
    await page.getByLabel(name, { exact: true }).check();
    await page.getByTestId("start-tournament").click();
    await expect(rows).toHaveCount(count);
  }
  await work.show();
  await expect(work.names).toHaveText(["Ranking of 4 champions", "Heats"]);
  await work.items.last().click();
  await expect(rows).toHaveCount(2);
});

test("version 1 of a ranking, a gauntlet and a tuning opens whole", async ({ corewar, page }) => {
  await corewar.visit();
  await corewar.open({ "work.json": versionOne("corewar-contests.json") });
  await expect(corewar.notice).toContainText("Imported 3 documents");
  await corewar.tab("Rank");
  await expect(page.getByTestId("ranking").locator("tbody tr")).toHaveText([/Seen/, /Unseen/, /Mine/]);
  await corewar.button("Gauntlet").click();
  await expect(page.getByRole("heading", { name: "Since the last version: 4 gained, 0 lost" })).toBeVisible();
  await corewar.button("Tune").click();
  await expect(page.getByTestId("tuned-values")).toContainText("9 → 3");
  await corewar.button("Open the new source").click();
  await expect(corewar.names).toHaveText(["Mine"]);
});

test("draws have a column, in the table and in the CSV", async ({ corewar, page }) => {
  await corewar.start({ A: STUCK, B: STUCK });
  await corewar.tab("Battle");
  await page.getByLabel("Dialect").selectOption("01-edu");
  await corewar.rank("A", "B");
  await expect(page.getByTestId("ranking").getByRole("row")).toHaveText([
    "ChampionWonLostDrawnAB",
    "1 A002·=",
    "1 B002=·",
  ]);
  const { bytes } = await downloaded(page, () => corewar.button("Export CSV").click());
  expect(`${bytes}`).toContain('"losses","draws","unfinished","against A","against B"\r\n1,"A",0,0,2,0,"","drawn"');
});
