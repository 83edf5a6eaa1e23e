import { BREEDER, champion, expect, LOOP, STUCK, test } from "./corewar-page";
import { downloaded } from "./fixtures";

test("a tournament ranks, marks the process limit, exports CSV and replays a battle", async ({ corewar, page }) => {
  const formula = "=1+1, <b>";
  await corewar.start({ Loop: LOOP, [formula]: STUCK, Once: `st r1, 6\nlive %0\n${STUCK}`, Breeder: BREEDER });
  await corewar.tab("Battle");
  await page.getByLabel("Process limit").fill("50");
  await corewar.tab("Rank");
  await corewar.button("None").click();
  for (const name of ["Loop", formula, "Once", "Breeder"]) await page.getByLabel(name, { exact: true }).check();
  await corewar.button("Play 12 battles").click();
  const rows = page.getByTestId("ranking").locator("tbody tr");
  await expect(rows).toHaveText(["1 Loop402·WW!", "2 Once222L·W!", `3 ${formula}042LL·!`, "3 Breeder006!!!·"]);

  const { bytes } = await downloaded(page, () => corewar.button("Export CSV").click());
  const lines = `${bytes}`.split("\r\n");
  expect(lines[0]).toContain(`"unfinished","against Loop","against Once","against ${formula}"`);
  expect(lines[3]).toBe(`3,"'${formula}",0,4,2,"lost","lost","","limit"`);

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
