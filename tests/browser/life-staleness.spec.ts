// What was worked out from a pattern, or typed for it, is not shown for another.
import { expect, GLIDER, inRule, test } from "./life-page";

test("a verdict goes after drawing or a change of rule, and holds while the pattern runs", async ({ life, page }) => {
  const verdict = page.getByTestId("verdict");
  await life.start(GLIDER);
  await life.keys("i");
  await expect(verdict).toHaveText(/spaceship/i);
  await life.keys(".");
  await expect(life.generation).toHaveText("1");
  await expect(verdict).toBeVisible();
  await life.drag([9, 9]);
  await expect(page.getByText("has changed since")).toBeVisible();
  await expect(verdict).toHaveCount(0);
  await life.button("Undo drawing").click();
  await expect(verdict).toHaveText(/spaceship/i);
  await life.tab("Pattern");
  await life.field("Named rule").selectOption("Seeds");
  await expect(life.rule).toHaveText("B2/S");
  await life.tab("Analyse");
  await expect(page.getByText("has changed since")).toBeVisible();
});

test("the rule field and the name form follow the pattern", async ({ life, page }) => {
  await life.start(`#N First\n${GLIDER}`);
  await life.enter("Rule string", "23/3");
  await expect(life.field("Rule string")).toHaveValue("B3/S23");
  await life.enter("Rule string", "B9");
  await page.getByRole("alert").waitFor();
  await life.button("Edit the name and comments").click();
  await life.field("Name").fill("Changed");
  await life.button("Undo the description").click();
  await expect(life.field("Name")).toHaveValue("First");
  await life.openFile("#N Second\n3o!");
  await expect(life.name).toHaveText("Second");
  await expect(life.field("Rule string")).toHaveValue("B3/S23");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the Share box follows the pattern", async ({ life }) => {
  await life.start(GLIDER);
  await life.button("Share a link").click();
  await expect(life.field("Link")).toHaveValue(/#life\/3\//);
  const before = await life.field("Link").inputValue();
  await life.openFile(inRule("B36/S23", "3o!"));
  await expect(life.rule).toHaveText("B36/S23");
  await expect.poll(async () => (await life.field("Link").inputValue()).replace(before, "")).toContain("#life/3/");
  await life.visit(await life.field("Link").inputValue());
  await expect(life.population).toHaveText("3");
});

test("a population of twelve digits is shown whole, in a wide font and with large text", async ({ life, page }) => {
  await life.visit();
  await page.evaluate(() => {
    document.documentElement.style.setProperty("--font", '"DejaVu Sans"');
    document.documentElement.style.fontSize = "24px";
  });
  await life.reach(1e12);
  await expect(life.population).toHaveText("166,666,666,713");
  await expect(life.population).toBeInViewport({ ratio: 0.99 });
  expect(await life.population.evaluate((figure) => figure.scrollWidth - figure.clientWidth)).toBeLessThanOrEqual(0);
});
