import { expect, type Locator, type Page } from "@playwright/test";

/** The list of documents that both games have, as a user drives it. */
export class YourWork {
  readonly dialog: Locator;
  readonly items: Locator;
  readonly names: Locator;

  constructor(private readonly page: Page) {
    this.dialog = page.getByRole("dialog", { name: "Your work" });
    this.items = page.getByTestId("work-item");
    this.names = this.items.locator("bdi");
  }

  async show() {
    await this.page.getByTestId("your-work").click();
    await expect(this.dialog.getByRole("list")).toHaveAttribute("aria-busy", "false");
  }

  async close() {
    await this.button("Close").click();
  }

  button(name: string | RegExp) {
    return this.dialog.getByRole("button", { name, exact: true }).first();
  }

  /** Shows the list and opens an entry: by its name, or by its place from the top. Waits until it is the one shown. */
  async open(entry: string | number) {
    await this.show();
    const item =
      typeof entry === "number"
        ? this.items.nth(entry)
        : this.items.filter({ has: this.page.getByText(entry, { exact: true }) }).first();
    const isShown = await item.evaluate((it) => it.parentElement?.hasAttribute("aria-current"));
    const before = await this.shownId();
    await item.click();
    if (!isShown) await expect.poll(() => this.shownId()).not.toBe(before);
  }

  /** Shows the list, renames an entry and closes the list. */
  async rename(from: string, to: string) {
    await this.show();
    await this.button(`Rename ${from}`).click();
    await this.page.keyboard.type(to);
    await this.page.keyboard.press("Enter");
    await this.button(`Rename ${to}`).waitFor();
    await this.close();
  }

  shownId() {
    return this.page.evaluate(() => history.state as string | null);
  }

  /** Whether leaving the page now would ask first. */
  wouldAsk() {
    return this.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  }

  /** Waits until every edit is stored. */
  saved() {
    return expect.poll(() => this.wouldAsk()).toBe(false);
  }

  /** The contents of all stored documents and their places, as JSON. */
  stored() {
    return this.page.evaluate(
      () =>
        new Promise<string>((resolve) => {
          const opening = indexedDB.open("zeroplayer");
          opening.onsuccess = () => {
            const records = opening.result.transaction("records").objectStore("records");
            const [contents, places] = ["content", "place"].map((it) =>
              records.getAll(IDBKeyRange.bound(`${it}/`, `${it}0`)),
            );
            records.transaction.oncomplete = () => resolve(JSON.stringify([contents?.result, places?.result]));
          };
        }),
    );
  }
}
