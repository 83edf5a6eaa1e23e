import type { Page } from "@playwright/test";
import { CorewarPage, champion, expect, LOOP, test } from "./corewar-page";
import { playSequence, SEEDS, type Subject } from "./keeping-model";

const RUNNING_LINES = ["3", "4", "5", "6"];

const VARIANTS = ["reference", "championship2018"];

async function inBattleTab<Result>(page: Page, use: () => Promise<Result>): Promise<Result> {
  const corewar = new CorewarPage(page);
  await corewar.tab("Battle");
  const result = await use();
  await corewar.tab("Code");
  await corewar.source.waitFor();
  return result;
}

async function rulesOf(page: Page): Promise<string> {
  const read = () => Promise.all(["Variant", "Process limit"].map((label) => page.getByLabel(label).inputValue()));
  return (await inBattleTab(page, read)).join(" ");
}

/** A state is the source, the lines that have a breakpoint, and the rules, with a `|` between them. */
const corewar: Subject = {
  ready: (page) => new CorewarPage(page).source.waitFor(),
  async open(page, name, before) {
    // A new battle keeps the rules of the last.
    const rules = before.split("|").at(-1);
    await new CorewarPage(page).open({ "a.s": champion(name, LOOP) });
    return `${champion(name, LOOP)}||${rules}`;
  },
  edits: {
    async type(page, state, serial) {
      await new CorewarPage(page).source.press("ControlOrMeta+End");
      await page.keyboard.type(`#${serial}`);
      return state.replace("|", `#${serial}|`);
    },
    async breakpoint(page, state, serial) {
      const [source, marked = "", rules] = state.split("|");
      const line = RUNNING_LINES[serial % RUNNING_LINES.length];
      await new CorewarPage(page).lineNumber(Number(line)).click();
      const lines = RUNNING_LINES.filter((it) => marked.includes(it) !== (it === line));
      // Unlike typing, a breakpoint is shown only once the worker has it.
      await expect(page.locator(".cm-lineNumbers .breakpoint")).toHaveText(lines);
      return `${source}|${lines.join("")}|${rules}`;
    },
    async rules(page, state, serial) {
      const [variant = "", limit] = [VARIANTS[serial % 2], `${100 + serial}`];
      await inBattleTab(page, async () => {
        await page.getByLabel("Variant").selectOption(variant);
        await page.getByLabel("Process limit").fill(limit);
      });
      return state.replace(/[^|]*$/, `${variant} ${limit}`);
    },
  },
  undoable: ["type"],
  undo: (page) => new CorewarPage(page).source.press("ControlOrMeta+z"),
  run: (page) => new CorewarPage(page).runToEnd(),
  async read(page) {
    const marked = await page.locator(".cm-lineNumbers .breakpoint").allTextContents();
    const source = await new CorewarPage(page).text();
    return `${source}|${marked.join("")}|${await rulesOf(page)}`;
  },
};

for (const seed of SEEDS) {
  test(`every edited battle is whole after random actions in two tabs, seed ${seed}`, async ({ page }) => {
    test.slow();
    await page.goto("#corewar");
    await playSequence(corewar, page, seed);
  });
}
