import { CorewarPage, champion, expect, LOOP, STUCK, test } from "./corewar-page";
import { downloaded, plantRecord, versionOne } from "./fixtures";

test("the battle is there again after a reload, even with errors in it", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP, Stuck: STUCK });
  await corewar.write(champion("Unfinished", "live"));
  await expect.poll(() => corewar.stored("corewar")).toContain("Unfinished");
  await page.reload();
  await expect(corewar.source).toContainText("Unfinished");
  await expect(corewar.names).toHaveText(["(has errors)", "Stuck"]);
});

test("the shelf outlasts a reload, and is exported and imported whole", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP, Stuck: STUCK });
  await corewar.button("Save to the shelf").click();
  await page.getByRole("button", { name: "2 Stuck" }).click();
  await corewar.button("Save to the shelf").click();
  await expect(corewar.notice).toContainText("Stuck is on the shelf");
  await page.reload();
  await corewar.tab("Shelf");
  const shelved = page.getByTestId("shelf").locator(".name");
  await expect(shelved).toHaveText(["Loop", "Stuck"]);
  const { bytes } = await downloaded(page, () => corewar.button("Export all").click());

  for (const name of ["Loop", "Stuck"]) await corewar.button(`Delete ${name}`).click();
  await corewar.choose("Import", { "other.s": champion("Loop", STUCK) });
  await expect(shelved).toHaveText(["Loop"]);
  await corewar.choose("Import", { "champions.json": bytes, "cut.json": bytes.subarray(0, 90) });
  await expect(shelved).toHaveText(["Loop", "Loop (2)", "Stuck"]);
  await expect(corewar.notice.filter({ hasText: "cut.json" })).toContainText("damaged");
  await corewar.button("Seat Loop (2) as player 2").click();
  await corewar.goTo(40);
  await expect(page.getByTestId("score").last()).toContainText("last live 40");
});

test("a link carries the sources, the rules and the cycle, and sets aside what was there", async ({
  corewar,
  page,
}) => {
  await corewar.start({ Loop: LOOP, Stuck: STUCK });
  await corewar.tab("Battle");
  await page.getByLabel("Variant").selectOption("The 2018 championship");
  await corewar.goTo(1234);
  await corewar.button("Share a link").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#corewar\/1\//);
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  await page.keyboard.press("Escape");

  await page.getByLabel("Variant").selectOption("The reference VM");
  await corewar.open({ "own.s": champion("Own work", LOOP) });
  await expect.poll(() => corewar.stored("corewar")).toContain("Own work");
  await page.goto("about:blank");
  await corewar.visit(link);
  await expect(corewar.names).toHaveText(["Loop", "Stuck"]);
  await expect(corewar.cycle).toHaveText("1234");
  await corewar.tab("Battle");
  await expect(page.getByLabel("Variant")).toHaveValue("championship2018");
  await corewar.tab("Shelf");
  await corewar.button("Restore").click();
  await expect(corewar.names).toHaveText(["Own work"]);

  await corewar.visit(link.slice(0, -20));
  await expect(corewar.notice.filter({ hasText: "link is damaged" })).toBeVisible();
  await expect(corewar.names).toHaveText(["Own work"]);
});

test("two tabs keep each other's battle and shelf", async ({ corewar, context }) => {
  const other = new CorewarPage(await context.newPage());
  await other.visit();
  await corewar.start({ First: LOOP });
  await corewar.button("Save to the shelf").click();
  await expect.poll(() => corewar.stored("corewar")).toContain("First");
  await other.open({ "second.s": champion("Second", LOOP) });
  await expect(other.notice).toContainText("Both are kept");
  await other.button("Save to the shelf").click();
  await other.button("Show").click();
  await expect(other.page.getByTestId("set-aside")).toContainText("First");
  await expect(other.page.getByTestId("shelf").locator(".name")).toHaveText(["First", "Second"]);
});

test("version 1 of the autosave, the shelf, its export and the link still open", async ({ corewar, page }) => {
  await plantRecord(page, "corewar", JSON.parse(versionOne("corewar-autosave.json")));
  await plantRecord(page, "corewar-shelf", JSON.parse(versionOne("corewar-shelf.json")));
  await corewar.visit("./#corewar");
  await corewar.runToEnd();
  await expect(corewar.winner).toHaveText("Player 2, Binary, wins.");
  await corewar.open({ "champions.json": versionOne("corewar-shelf-export.json") });
  await expect(page.getByTestId("shelf").locator(".name")).toHaveText(["Binary", "Exported", "Shelved"]);
  await corewar.visit(versionOne("corewar-link.txt"));
  await expect(corewar.names).toHaveText(["Linked", "Binary"]);
  await expect(corewar.cycle).toHaveText("1234");
});

test("a damaged autosave is reported, and the samples load", async ({ corewar, page }) => {
  const saved = JSON.parse(versionOne("corewar-autosave.json"));
  for (const players of [[], [{ source: "", file: "not base64!" }]]) {
    await plantRecord(page, "corewar", { ...saved, value: { ...saved.value, players } });
    await corewar.visit("./#corewar");
    await expect(corewar.notice).toContainText("could not be opened");
    await expect(corewar.names).toHaveText(["Hydra", "Tide"]);
  }
});

test("a saved file that is no champion gives way to its source", async ({ corewar, page }) => {
  const saved = JSON.parse(versionOne("corewar-autosave.json"));
  const players = [{ source: champion("Loop", LOOP), file: btoa("rubbish") }];
  await plantRecord(page, "corewar", { ...saved, value: { ...saved.value, players } });
  await corewar.visit("./#corewar");
  await corewar.runToEnd();
  await expect(corewar.winner).toContainText("Loop");
});

test("without storage the page says so, and the shelf can still be exported", async ({ corewar, page }) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await corewar.start({ Loop: LOOP });
  await corewar.button("Save to the shelf").click();
  const notice = corewar.notice.filter({ hasText: "champion shelf is not being saved" });
  const { bytes } = await downloaded(page, () => notice.getByRole("button", { name: "Save a file" }).click());
  expect(JSON.parse(`${bytes}`).champions).toEqual([{ name: "Loop", source: champion("Loop", LOOP) }]);
});

for (const [death, kill] of Object.entries({
  "is shut down": () => self.close(),
  "runs out of memory": () => {
    performance.now = () => {
      throw new RangeError("out of memory");
    };
  },
})) {
  test(`when the worker ${death}, the page says so and returns to the same cycle`, async ({ corewar, page }) => {
    await corewar.start({ Loop: LOOP });
    await corewar.goTo(990);
    await corewar.lineNumber(5).click();
    await page
      .workers()[0]
      ?.evaluate(kill)
      .catch(() => undefined);
    await corewar.clickCell(100);
    await expect(corewar.notice).toContainText(/The engine stopped.*restored at cycle 990/);
    await corewar.runToEnd();
    await expect(corewar.cycle).toHaveText("999");
  });
}
