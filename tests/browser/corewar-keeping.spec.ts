import { CorewarPage, champion, expect, LOOP, STUCK, test } from "./corewar-page";
import { downloaded, plantRecord, storedRecord, versionOne } from "./fixtures";

const MINE = champion("Mine", `${LOOP}\n# typed by hand`);

const replacements: Record<string, (corewar: CorewarPage) => Promise<string[]>> = {
  async "opening a file"(corewar) {
    await corewar.open({ "other.s": champion("Other", STUCK) });
    return ["Other"];
  },
  async "trying a lesson"(corewar) {
    await corewar.tab("Learn");
    await corewar.button("Try it").click();
    return ["First"];
  },
  async "seating two champions from the shelf"(corewar) {
    await corewar.tab("Shelf");
    await corewar.button("Seat Ember as player 1").click();
    await corewar.button("Seat Pulse as player 2").click();
    return ["Ember", "Pulse"];
  },
  async "removing the player"(corewar) {
    await corewar.button("Remove the player").click();
    return ["Tide"];
  },
  async "replaying two battles of a ranking"(corewar) {
    await corewar.rank("Ember", "Pulse");
    for (const name of [/^Ember .* Pulse in/, /^Pulse .* Ember in/]) {
      await corewar.page.getByRole("button", { name }).click();
    }
    return ["Pulse", "Ember"];
  },
};

for (const [action, replace] of Object.entries(replacements)) {
  test(`a typed champion outlasts ${action}, and a reload`, async ({ corewar, page }) => {
    await corewar.visit();
    await corewar.write(MINE);
    const names = await replace(corewar);
    await expect(corewar.names).toHaveText(names);
    await page.reload();
    await expect(corewar.names).toHaveText(names);
    await corewar.work.open("Mine vs Tide");
    await expect.poll(() => corewar.text()).toBe(MINE);
  });
}

test("each tab keeps its own battle, and the second to change one gets a copy", async ({ corewar, page, context }) => {
  await corewar.start({ Both: LOOP });
  await expect.poll(() => corewar.work.stored()).toContain("Both");
  const other = new CorewarPage(await context.newPage());
  await other.visit();
  await expect(other.names).toHaveText(["Both"]);
  await corewar.write(champion("First", LOOP));
  await corewar.work.saved();
  await other.write(champion("Second", LOOP));
  await expect(other.notice).toContainText("is now a copy");
  await other.work.open("First");
  await other.open({ "third.s": champion("Third", LOOP) });
  await expect(other.names).toHaveText(["Third"]);
  await page.reload();
  await expect(corewar.names).toHaveText(["First"]);
  await corewar.work.show();
  await expect(corewar.work.names).toHaveText(["Third", "Second", "First"]);
});

test("what is typed outlasts a reload at once, even if storage never answers", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP });
  await corewar.source.press("ControlOrMeta+End");
  await page.keyboard.type("# one");
  await page.reload();
  await expect(corewar.source).toContainText("# one");

  await corewar.work.saved();
  // A transaction that never ends holds up every later one, until the page goes.
  await page.evaluate(() => {
    const opening = indexedDB.open("zeroplayer");
    opening.onsuccess = () => {
      const records = opening.result.transaction("records", "readwrite").objectStore("records");
      const again = () => (records.get("nothing").onsuccess = again);
      again();
      document.title = "held";
    };
  });
  await expect(page).toHaveTitle("held");
  await corewar.source.press("ControlOrMeta+End");
  await page.keyboard.type(" two");
  await corewar.tab("Battle");
  await page.getByLabel("Process limit").fill("1,000");
  const asked: string[] = [];
  page.on("dialog", (dialog) => dialog.accept().then(() => asked.push(dialog.type())));
  await page.reload();
  await expect(corewar.source).toContainText("# one two");
  await corewar.tab("Battle");
  await expect(page.getByLabel("Process limit")).toHaveValue("1,000");
  expect(asked).toEqual(["beforeunload"]);
  await corewar.work.show();
  await expect(corewar.work.names).toHaveText(["Loop"]);
});

test("an unbroken run of typing is stored as it goes, and persistence is asked for", async ({ corewar, page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = async () => {
      document.body.dataset.persisted = "yes";
      return true;
    };
  });
  await corewar.start({ Loop: LOOP });
  await corewar.source.press("ControlOrMeta+End");
  await page.keyboard.type("# early");
  let isStored = false;
  const stored = expect.poll(() => corewar.work.stored()).toContain("# earlyxxxxx");
  void stored.finally(() => (isStored = true));
  while (!isStored) await page.keyboard.type("x");
  await stored;
  await expect(page.locator("body")).toHaveAttribute("data-persisted", "yes");
});

test("breakpoints, the cycle and the view are there again after a reload", async ({ corewar, page }) => {
  await corewar.start({ Stuck: STUCK, Loop: LOOP });
  await page.getByRole("button", { name: "2 Loop" }).click();
  await corewar.lineNumber(5).click();
  await corewar.clickCell(100);
  await page.keyboard.press("w");
  await page.getByLabel("Stop when a player's last process dies").check();
  await corewar.goTo(1000);
  await corewar.button("Zoom in").click();
  const ring = await page.locator(".ring.chosen").evaluate((it: HTMLElement) => it.style.cssText);
  await page.reload();
  await expect(corewar.cycle).toHaveText("1000");
  await expect(page.locator(".ring.chosen")).toHaveAttribute("style", ring);
  await expect(page.locator(".cm-lineNumbers .breakpoint")).toHaveText("5");
  await corewar.tab("Debug");
  await expect(page.getByTestId("breakpoints").getByRole("listitem")).toHaveText([/Loop, line 5/, /0x0064/]);
  await expect(page.getByLabel("Stop when a player's last process dies")).toBeChecked();
  await corewar.runToEnd();
  await expect(corewar.cycle).toHaveText("1029");
});

test("saving to the shelf replaces only the champion that the player came from", async ({ corewar, page }) => {
  await corewar.visit();
  await corewar.tab("Shelf");
  await corewar.choose("Import", { "a.s": champion("zork", LOOP), "b.s": champion("zork", STUCK) });
  await expect(corewar.shelved).toHaveText(["zork", "zork (2)"]);
  await corewar.button("Seat zork (2) as player 1").click();
  await expect(corewar.names).toHaveText(["zork", "Tide"]);
  await corewar.tab("Code");
  await corewar.write(champion("zork", `${STUCK} # second`));
  await page.reload();
  await corewar.source.press("ControlOrMeta+s");
  await expect(corewar.notice).toContainText("zork (2) is on the shelf");
  await corewar.start({ zork: "live %3" });
  await corewar.button("Save to the shelf").click();
  await corewar.tab("Shelf");
  await expect(corewar.shelved).toHaveText(["zork", "zork (2)", "zork (3)"]);
  const { bytes } = await downloaded(page, () => corewar.button("Export all").click());
  const sources = JSON.parse(`${bytes}`).documents.map((it: { content: { source: string } }) => it.content.source);
  expect(sources.sort()).toEqual([LOOP, `${STUCK} # second`, "live %3"].map((code) => champion("zork", code)).sort());
});

test("a double click deletes one champion, and an export has what another tab saved", async ({ corewar, context }) => {
  await corewar.visit();
  await corewar.tab("Shelf");
  await corewar.choose("Import", Object.fromEntries(["A", "B", "C"].map((it) => [`${it}.s`, champion(it, LOOP)])));
  await corewar.button("Delete A").hover();
  for (const clickCount of [1, 2]) {
    await corewar.page.mouse.down({ clickCount });
    await corewar.page.mouse.up({ clickCount });
    await expect(corewar.shelved).toHaveText(["B", "C"]);
  }
  const other = new CorewarPage(await context.newPage());
  await other.start({ Elsewhere: STUCK });
  await other.button("Save to the shelf").click();
  await expect(corewar.shelved).toHaveText(["B", "C", "Elsewhere"]);
  const { bytes } = await downloaded(corewar.page, () => corewar.button("Export all").click());

  for (const name of ["B", "Elsewhere"]) await corewar.button(`Delete ${name}`).click();
  await expect(corewar.shelved).toHaveText(["C"]);
  await corewar.choose("Import", { "champions.json": bytes, "cut.json": bytes.subarray(0, 90) });
  await expect(corewar.shelved).toHaveText(["B", "C", "Elsewhere"]);
  await expect(corewar.notice.filter({ hasText: "cut.json" })).toContainText("damaged");
});

test("a link carries the sources, the rules and the cycle, and Back leaves it", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP, Stuck: STUCK });
  await corewar.tab("Battle");
  await page.getByLabel("Variant").selectOption("The 2018 championship");
  await corewar.goTo(1234);
  const link = await corewar.link();
  await page.getByLabel("Variant").selectOption("The reference VM");
  await corewar.open({ "own.s": champion("Own work", LOOP) });
  await expect(corewar.names).toHaveText(["Own work"]);

  await corewar.visit(link);
  await expect(corewar.names).toHaveText(["Loop", "Stuck"]);
  await expect(corewar.cycle).toHaveText("1234");
  await expect(page.getByLabel("Variant")).toHaveValue("championship2018");
  await page.goBack();
  await expect(corewar.names).toHaveText(["Own work"]);
  await page.goForward();
  await expect(corewar.names).toHaveText(["Loop", "Stuck"]);

  await corewar.visit(link.slice(0, -20));
  await expect(corewar.notice.filter({ hasText: "link is damaged" })).toBeVisible();
  await expect(corewar.names).toHaveText(["Loop", "Stuck"]);
});

test("version 1 of the autosave, what it set aside, the shelf, its export and the link open whole", async ({
  corewar,
  page,
}) => {
  const saved = JSON.parse(versionOne("corewar-autosave.json"));
  const aside = { ...saved, savedAt: 1, value: { ...saved.value, players: [{ source: champion("Aside", LOOP) }] } };
  await plantRecord(page, "corewar", saved);
  await plantRecord(page, "corewar/kept/abc", aside);
  await plantRecord(page, "corewar-shelf", JSON.parse(versionOne("corewar-shelf.json")));
  await corewar.visit("./#corewar");
  await corewar.runToEnd();
  await expect(corewar.winner).toHaveText("Player 2, Binary, wins.");
  await corewar.open({ "champions.json": versionOne("corewar-shelf-export.json") });
  await expect(corewar.notice).toContainText("Imported 1 document");
  await page.reload();
  await corewar.tab("Battle");
  await expect(page.getByLabel("Variant")).toHaveValue("championship2018");
  await corewar.tab("Shelf");
  await expect(corewar.shelved).toHaveText(["Binary", "Exported", "Shelved"]);
  await corewar.work.show();
  await expect(corewar.work.items).toHaveCount(5);
  await expect(corewar.work.items.filter({ hasText: "Aside" }).locator("img")).toBeVisible();
  await corewar.work.close();
  await corewar.work.open("Aside");
  await expect.poll(() => corewar.names.allTextContents()).toEqual(["Aside"]);
  await corewar.visit(versionOne("corewar-link.txt"));
  await expect(corewar.names).toHaveText(["Linked", "Binary"]);
  await expect(corewar.cycle).toHaveText("1234");
});

test("a damaged battle is reported and kept, and the samples load", async ({ corewar, page }) => {
  const saved = JSON.parse(versionOne("corewar-autosave.json"));
  for (const players of [[], [{ source: "", file: "not base64!" }]]) {
    await plantRecord(page, "corewar", { ...saved, value: { ...saved.value, players } });
    await corewar.visit("./#corewar");
    await expect(corewar.notice).toContainText("could not be opened");
    await expect(corewar.names).toHaveText(["Hydra", "Tide"]);
  }
  expect(await corewar.work.stored()).toContain("not base64!");
});

test("a saved file that is no champion gives way to its source", async ({ corewar, page }) => {
  const saved = JSON.parse(versionOne("corewar-autosave.json"));
  const players = [{ source: champion("Loop", LOOP), file: btoa("rubbish") }];
  await plantRecord(page, "corewar", { ...saved, value: { ...saved.value, players } });
  await corewar.visit("./#corewar");
  await corewar.runToEnd();
  await expect(corewar.winner).toContainText("Loop");
});

test("without storage the page says so, keeps the work in the tab, and asks before leaving", async ({
  corewar,
  page,
}) => {
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await corewar.start({ Loop: LOOP });
  await corewar.button("Save to the shelf").click();
  const notice = corewar.notice.filter({ hasText: "work is not being saved" });
  const { bytes } = await downloaded(page, () => notice.getByRole("button", { name: "Save a file" }).click());
  expect(`${bytes}`).toBe(champion("Loop", LOOP));
  await corewar.write(MINE);
  await corewar.open({ "other.s": champion("Other", LOOP) });
  await expect(corewar.names).toHaveText(["Other"]);
  expect(await corewar.work.wouldAsk()).toBe(true);
  await corewar.work.show();
  await expect(corewar.work.names).toHaveText(["Other", "Mine", "Loop"]);
  const all = await downloaded(page, () => corewar.work.button("Export everything").click());
  expect(`${all.bytes}`).toContain("typed by hand");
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
    await expect(page.locator(".cm-lineNumbers .breakpoint")).toHaveText("5");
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

const TUNABLE = "sti r1, %:beat, %9 # tune 1..9\nld %0, r2\nbeat: live %0\nzjmp %:beat";

/** Each leaves an edited champion in the editor, and returns the name that the shelf should then have for it. */
const beforeSaving: Record<string, (corewar: CorewarPage) => Promise<string>> = {
  async "an undo"(corewar) {
    await corewar.write(champion("Mine", `${TUNABLE} # second`));
    await corewar.source.press("ControlOrMeta+s");
    await corewar.button("Undo").click();
    await expect.poll(() => corewar.work.stored()).toMatch(/"revision":3/);
    await corewar.page.reload();
    return "Mine";
  },
  async "a new .name"(corewar) {
    await corewar.write(champion("Better", TUNABLE));
    return "Better";
  },
  async "a rename in Your work"({ work, page, source }) {
    await work.show();
    await work.button("Rename Mine").click();
    await page.keyboard.type("Kept");
    await page.keyboard.press("Enter");
    await expect(work.names.filter({ hasText: "Kept" })).toBeVisible();
    await work.close();
    await source.press("ControlOrMeta+End");
    await page.keyboard.type("# second");
    return "Kept";
  },
  async "a tuning"(corewar) {
    await corewar.enter("Once");
    for (const name of ["Tune", "Tune against 1 opponent", "Use the new source"]) await corewar.button(name).click();
    await corewar.tab("Code");
    await expect(corewar.source).not.toContainText("%9");
    return "Mine";
  },
};

for (const [change, make] of Object.entries(beforeSaving)) {
  test(`Ctrl+S after ${change} replaces the champion on the shelf`, async ({ corewar, page }) => {
    await corewar.start({ Mine: TUNABLE, Once: `st r1, 6\nlive %0\n${STUCK}` });
    await corewar.source.press("ControlOrMeta+s");
    await expect(corewar.notice).toContainText("Mine is on the shelf");
    const name = await make(corewar);
    await corewar.source.press("ControlOrMeta+s");
    await expect(corewar.notice.filter({ hasText: `${name} is on the shelf` })).toContainText("Undo");
    const source = await corewar.text();
    await corewar.tab("Shelf");
    await expect(corewar.shelved).toHaveText([name]);
    const { bytes } = await downloaded(page, () => corewar.button("Export all").click());
    expect(JSON.parse(`${bytes}`).documents[0].content.source).toBe(source);
  });
}

test("text that a stuck worker never answers outlasts its death, and a reload", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP });
  const typeUnanswered = async (text: string) => {
    await page.workers()[0]?.evaluate(() => void Object.assign(self, { postMessage() {} }));
    await corewar.source.press("ControlOrMeta+End");
    await page.keyboard.type(text);
  };
  await typeUnanswered("aff r1");
  await page
    .workers()[0]
    ?.evaluate(() => self.close())
    .catch(() => undefined);
  await expect(corewar.notice).toContainText("The engine stopped");
  await expect(page.getByTestId("size")).toHaveText("25 / 682 bytes");
  await corewar.source.press("ControlOrMeta+z");
  await expect(page.getByTestId("size")).toHaveText("22 / 682 bytes");
  await expect(corewar.notice).toHaveCount(0);

  await typeUnanswered("oops");
  await page.reload();
  await expect.poll(() => corewar.text()).toBe(`${champion("Loop", LOOP)}oops`);
  await expect(corewar.outcome).toContainText("The arena has its last version that assembled");
});

test("a cell that was let go of is not chosen again by a reload", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP });
  await corewar.clickCell(100);
  await page.keyboard.press("w");
  await expect.poll(() => corewar.work.stored()).toContain('"cell":100');
  await page.keyboard.press("Escape");
  await corewar.goTo(7);
  await expect.poll(async () => storedRecord(page, `place/${await corewar.work.shownId()}`)).toContain('"cycle":7');
  await page.reload();
  await expect(corewar.cycle).toHaveText("7");
  await expect(page.locator(".ring.chosen")).toHaveCount(0);
});

test("a worker that dies three times is left alone, and what is typed meanwhile is kept", async ({
  corewar,
  page,
  context,
}) => {
  await corewar.start({ Loop: LOOP });
  await corewar.goTo(990);
  const kill = () =>
    page
      .workers()[0]
      ?.evaluate(() => self.close())
      .catch(() => undefined);
  await kill();
  await expect(corewar.notice).toContainText("restored at cycle 990");
  // The third dies as it starts.
  await context.route("**/*.wasm", (route) => route.fulfill({ body: "damaged", contentType: "application/wasm" }));
  await kill();
  await expect(corewar.notice).toContainText("Your champions are intact");
  await context.unrouteAll();
  await corewar.source.press("ControlOrMeta+End");
  await page.keyboard.type("aff r1");
  await corewar.button("Try again").click();
  await expect(page.getByTestId("size")).toHaveText("25 / 682 bytes");
  await page.reload();
  await expect(corewar.source).toContainText("aff r1");
});
