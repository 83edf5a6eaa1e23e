import { builtIn, champion, expect, LOOP, STUCK, test } from "./corewar-page";
import { downloaded, dropFiles } from "./fixtures";

test("two pasted champions fight, and a third joins them", async ({ corewar }) => {
  await corewar.visit();
  await corewar.paste(champion("Stuck", STUCK));
  await expect(corewar.names).toHaveText(["Stuck", "Tide"]);
  await corewar.paste(champion("Loop", LOOP));
  await corewar.runToEnd();
  await expect(corewar.winner).toHaveText("Player 2, Loop, wins.");
  await corewar.paste(builtIn("cuckoo"));
  await expect(corewar.names).toHaveText(["Stuck", "Loop", "Cuckoo"]);
});

test("errors and warnings show as you type, and the arena keeps the last good version", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP });
  await corewar.goTo(500);
  await corewar.write(champion("é😀", "ld %1, r17\n  stii r1, %0, %0"));
  await expect(page.getByTestId("problems").getByRole("listitem")).toHaveText([
    /Line 4, column 3.*`sti`/,
    /Line 3, column 8/,
  ]);
  await expect(page.locator(".cm-lintRange-error")).toHaveText("stii");
  await expect(page.locator(".cm-lintRange-warning")).toHaveText("r17");
  await expect(corewar.outcome).toContainText("Player 1 has errors");
  await expect(corewar.names).toHaveText(["Loop"]);
  await expect(corewar.cycle).toHaveText("500");

  await page.getByTestId("problems").getByRole("button").first().click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Delete");
  await expect(corewar.names).toHaveText(["é😀"]);
  await expect(corewar.cycle).toHaveText("0");
});

test("the editor colours, completes, explains, and shows bytes and size", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP });
  await expect(page.getByTestId("size")).toHaveText("22 / 682 bytes");
  await expect(page.locator(".bytes span").nth(2)).toHaveText("14 0100000000");
  const colourOf = (text: string) =>
    corewar.source
      .getByText(text, { exact: true })
      .first()
      .evaluate((it) => getComputedStyle(it).color);
  expect(new Set(await Promise.all(["sti", "%:beat", "%1", '"Loop"'].map(colourOf))).size).toBe(4);
  await corewar.source.getByText("ld", { exact: true }).hover();
  await expect(page.locator(".help")).toContainText(/ld direct\|indirect, register.*5 cycles · sets the carry/);

  await corewar.source.press("ControlOrMeta+End");
  for (const [typed, offered] of Object.entries({ lf: "lfork", "%:b": "beat" })) {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: offered }).click();
  }
  await expect(corewar.source).toContainText("lfork %:beat");

  await corewar.write(champion("Large", "live %1\n".repeat(137)));
  await expect(page.getByTestId("size")).toHaveText("685 / 682 bytes");
  await expect(corewar.outcome).toContainText("Player 1 has errors");
});

test("a change of remarks keeps the cycle", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP });
  await corewar.goTo(500);
  await corewar.write(`# A remark\n${champion("Renamed", LOOP)}`);
  await expect(corewar.names).toHaveText(["Renamed"]);
  await page.getByTestId("step").click();
  await expect(corewar.cycle).toHaveText("501");
});

test("players are added, reordered and removed, and removed work comes back", async ({ corewar }) => {
  await corewar.start({ A: STUCK, B: STUCK });
  await corewar.button("Add a player").click();
  await expect(corewar.source).toContainText("My champion");
  await corewar.write(champion("C", STUCK));
  await corewar.button("Move to an earlier seat").click();
  await expect(corewar.names).toHaveText(["A", "C", "B"]);
  await corewar.button("Remove the player").click();
  await expect(corewar.names).toHaveText(["A", "B"]);
  await corewar.button("Go back").click();
  await expect(corewar.names).toHaveText(["A", "C", "B"]);
  await corewar.button("Add a player").click();
  await expect(corewar.button("Add a player")).toBeDisabled();
});

test("a champion downloads both ways, and its .cor opens disassembled", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP });
  const source = await downloaded(page, () => corewar.button(".s").click());
  expect([source.name, `${source.bytes}`]).toEqual(["Loop.s", champion("Loop", LOOP)]);
  const { bytes } = await downloaded(page, () => corewar.button(".cor").click());
  expect(bytes.subarray(2192).toString("hex")).toBe("0b6801000e000102900000000002010000000009fffb");

  await dropFiles(page, { "loop.cor": bytes, "pulse.s": builtIn("pulse").replaceAll("\n", "\r\n") });
  await expect(corewar.names).toHaveText(["Loop", "Pulse"]);
  await expect(corewar.source).toContainText("zjmp  %:at_14");

  const odd = Buffer.from(bytes).fill(0xff, bytes.length - 3);
  await corewar.open({ "odd.cor": odd });
  await expect(corewar.notice).toContainText("no source gives bytes 19 to 21");
  await expect.poll(() => corewar.work.stored()).toContain("No source gives");
  await page.reload();
  expect((await downloaded(page, () => corewar.button(".cor").click())).bytes).toEqual(odd);
});

test("a bad file is refused with its line and cause, and the battle stays", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP });
  await corewar.goTo(500);
  const { bytes: cor } = await downloaded(page, () => corewar.button(".cor").click());
  const five = Object.fromEntries([1, 2, 3, 4, 5].map((index) => [`${index}.s`, champion("Loop", LOOP)]));
  const refusals: [Record<string, string | Buffer>, RegExp][] = [
    [{ "cut.cor": cor.subarray(0, -1) }, /cut\.cor.*code size that differs/],
    [{ "text.cor": "hello" }, /text\.cor.*too small/],
    [{ "empty.s": "" }, /empty\.s.*line 1/],
    [{ "huge.s": Buffer.alloc(5 << 20, "#") }, /huge\.s.*larger than 4 MiB/],
    [five, /1 to 4 champions, not 5/],
    [{ "good.s": builtIn("pulse"), "bad.s": champion("Bad", "live %1\n ld r1, r2") }, /bad\.s: line 4, column 5/],
  ];
  for (const [files, message] of refusals) {
    await corewar.open(files);
    await expect(corewar.notice.filter({ hasText: message })).toBeVisible();
    await expect(corewar.names).toHaveText(["Loop"]);
    await expect(corewar.cycle).toHaveText("500");
  }
  await corewar.button("Edit it").click();
  await expect(page.getByTestId("problems")).toContainText("Line 4, column 5");
});

test("the reference lists every operation, and each lesson does what it says", async ({ corewar, page }) => {
  await corewar.visit();
  await corewar.tab("Learn");
  const operations = page.getByTestId("operations").getByRole("listitem");
  await expect(operations).toHaveCount(16);
  await expect(operations.nth(10)).toContainText("sti R, R|D|I, R|D25 cycles");
  const outcomes = [/cycle 10\.$/, /cycle 579\d\d\.$/, /; Unsigned never/, /; Swarm in cycle \d{3,4}\.$/];
  for (const [lesson, outcome] of outcomes.entries()) {
    await page.getByRole("button", { name: "Try it" }).nth(lesson).click();
    await corewar.runToEnd();
    await expect(corewar.outcome).toHaveText(outcome);
    await expect(corewar.winner).toHaveText("Player 1, First, wins.");
  }
});

test("a source that is not valid text says so with its line, and keeps its bytes", async ({ corewar, page }) => {
  const bytes = Buffer.from(champion("Caf\xe9", LOOP), "latin1");
  await corewar.visit();
  await corewar.open({ "old.s": bytes });
  await expect(corewar.notice).toContainText(/line 1.*UTF-8/);
  await page.reload();
  expect((await downloaded(page, () => corewar.button(".s").click())).bytes).toEqual(bytes);
  const cor = await downloaded(page, () => corewar.button(".cor").click());
  expect(cor.bytes.subarray(4, 9)).toEqual(Buffer.from("Caf\xe9\0", "latin1"));
});

test("a pasted champion takes one call to the worker, besides those for frames", async ({ corewar, page }) => {
  await corewar.visit();
  await expect(page.getByLabel("Timeline")).toHaveAttribute("aria-valuetext", /of \d/);
  const calls = await page.evaluateHandle(() => {
    const [names, { postMessage }] = [[] as string[], Worker.prototype];
    Worker.prototype.postMessage = function (this: Worker, ...message: [{ path: string[] }]) {
      names.push(...message[0].path);
      Reflect.apply(postMessage, this, message);
    };
    return names;
  });
  await corewar.paste(champion("Loop", LOOP));
  await expect(corewar.names).toHaveText(["Loop", "Tide"]);
  await corewar.work.saved();
  expect((await calls.jsonValue()).filter((name) => name !== "frame")).toEqual(["act"]);
});

test("the line being typed stays in view when its problems are listed", async ({ corewar, page }) => {
  await corewar.visit();
  await corewar.source.press("ControlOrMeta+End");
  await page.keyboard.insertText("ld %1, r99 oops");
  await expect(page.getByTestId("problems")).toContainText("oops");
  await expect(page.locator(".cm-activeLine")).toBeInViewport();
});
