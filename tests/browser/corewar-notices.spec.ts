import type { Locator } from "@playwright/test";
import { type CorewarPage, champion, expect, LOOP, STUCK, test } from "./corewar-page";

const BAD = { "bad.s": champion("Bad", "oops") };

async function overlap(one: Locator, other: Locator): Promise<boolean> {
  const [a, b] = await Promise.all([one.boundingBox(), other.boundingBox()]);
  return !!a && !!b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

for (const [screen, viewport] of Object.entries({
  desktop: { width: 1280, height: 720 },
  phone: { width: 390, height: 780 },
})) {
  test(`on a ${screen}, a notice covers nothing, with the panel open or closed`, async ({ corewar, page }) => {
    await page.setViewportSize(viewport);
    await corewar.start({ A: LOOP, B: STUCK, C: LOOP, D: STUCK });
    await corewar.open(BAD);
    for (let turn = 0; turn < 2; turn++) {
      await expect(corewar.notice).toBeInViewport({ ratio: 1 });
      for (const part of [".scoreboard", ".arena", ".outcome", ".readouts", ".transport", ".tabs", ".tab-content"]) {
        for (const it of await page.locator(part).all())
          await expect.poll(() => overlap(corewar.notice, it), part).toBe(false);
      }
      await corewar.button("Side panel").click();
    }
  });
}

const causes: [text: string, cause: (corewar: CorewarPage) => Promise<unknown>][] = [
  ["bad.s: line 3", (corewar) => corewar.open(BAD)],
  ["could not open cut.cor", (corewar) => corewar.open({ "cut.cor": "abc" })],
  ["The file itself fights", (corewar) => corewar.open({ "old.s": Buffer.from(champion("\xe9", LOOP), "latin1") })],
  [
    "Typed is kept in Your work",
    async (corewar) => {
      await corewar.write(champion("Typed", LOOP));
      await corewar.open({ "other.s": champion("Other", STUCK) });
    },
  ],
  [
    "could not open empty.s",
    async (corewar) => {
      await corewar.tab("Shelf");
      await corewar.choose("Import", { "empty.s": "" });
    },
  ],
  [
    "Left out 1 champion",
    async (corewar) => {
      await corewar.enter("Ember", "Pulse");
      await corewar.choose("Add files", BAD);
      await corewar.button("Play 6 battles").click();
    },
  ],
  [
    "is in the bin",
    async (corewar) => {
      await corewar.tab("Shelf");
      await corewar.button("Delete Bad").click();
    },
  ],
];

test("each notice goes once the user has moved on from its cause", async ({ corewar, page }) => {
  await corewar.start({ Loop: LOOP });
  for (const [text, cause] of causes) {
    await cause(corewar);
    const notice = corewar.notice.filter({ hasText: new RegExp(text, "i") });
    await corewar.tab("Code");
    await expect(notice).toBeVisible();
    await corewar.source.press("ControlOrMeta+End");
    await page.keyboard.type("#");
    await expect(notice).toHaveCount(0);
  }
});
