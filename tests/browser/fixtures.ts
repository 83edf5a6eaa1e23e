import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { test as base, expect, type Page } from "@playwright/test";
import type axe from "axe-core";
import { LAG_MS } from "./site";

export { expect };

/** Runs in the page: files are read late, and workers get their messages late but in order. */
export function slowDown(milliseconds: number) {
  const lag = () => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...message) {
    void lag().then(() => Reflect.apply(postMessage, this, message));
  };
  const { arrayBuffer } = Blob.prototype;
  Blob.prototype.arrayBuffer = function () {
    return lag().then(() => arrayBuffer.call(this));
  };
}

/** Fails any test in which the page throws, breaks its Content-Security-Policy or contacts another host. */
export const test = base.extend<{ faults: string[] }>({
  faults: [
    async ({ context }, use) => {
      if (LAG_MS > 0) await context.addInitScript(slowDown, LAG_MS);
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(String(error.error())));
      context.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) faults.push(message.text());
      });
      context.on("request", (request) => {
        if (!/^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url())) faults.push(`contacted ${request.url()}`);
      });
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

/** What a user of one version of the stored formats may have kept. */
const ofVersion = (version: number) => (name: string) =>
  readFileSync(`tests/browser/version-${version}/${name}`, "utf8").trim();
export const [versionOne, versionTwo, versionThree] = [ofVersion(1), ofVersion(2), ofVersion(3)];

/** The file that an action downloads. */
export async function downloaded(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

/** Every frame of a GIF or PNG as the browser shows it: 0xRRGGBB pixels row by row, and the delay in milliseconds. */
export function decodeImage(page: Page, bytes: Buffer, type = "image/gif") {
  return page.evaluate(
    async ({ base64, type }) => {
      const decoder = new ImageDecoder({ type, data: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) });
      await Promise.all([decoder.tracks.ready, decoder.completed]);
      const track = decoder.tracks.selectedTrack;
      const frames = [];
      let [width, height] = [0, 0];
      for (let frameIndex = 0; frameIndex < (track?.frameCount ?? 0); frameIndex++) {
        const { image } = await decoder.decode({ frameIndex });
        [width, height] = [image.displayWidth, image.displayHeight];
        const context = new OffscreenCanvas(width, height).getContext("2d") as OffscreenCanvasRenderingContext2D;
        context.drawImage(image, 0, 0);
        const rgba = new DataView(context.getImageData(0, 0, width, height).data.buffer);
        const pixels = Array.from({ length: width * height }, (_, index) => rgba.getUint32(index * 4) >>> 8);
        frames.push({ pixels, delay: (image.duration ?? 0) / 1000 });
        image.close();
      }
      return { width, height, frames, loops: track?.repetitionCount === Infinity };
    },
    { base64: bytes.toString("base64"), type },
  );
}

/** Drops files on the page. */
export async function dropFiles(page: Page, files: Record<string, string | Buffer>) {
  const entries = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
  await page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const { name, bytes } of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, entries);
}

/** axe-core's serious and critical findings on the page as it stands. */
export async function accessibilityFaults(page: Page) {
  await page.evaluate(await readFile(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate(async () => {
    await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
    return (window as unknown as { axe: typeof axe }).axe.run();
  });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

/** Puts a raw record in the page's storage, as an earlier release or a fault would have left it. */
export async function plantRecord(page: Page, key: string, record: unknown) {
  await page.goto("icon.svg");
  await page.evaluate(
    ({ key, record }) =>
      new Promise((resolve) => {
        const request = indexedDB.open("zeroplayer");
        request.onupgradeneeded = () => request.result.createObjectStore("records");
        request.onsuccess = () => {
          const transaction = request.result.transaction("records", "readwrite");
          transaction.objectStore("records").put(record, key);
          transaction.oncomplete = resolve;
        };
      }).then(() => undefined),
    { key, record },
  );
}

/** What is in the browser's storage under a key, as JSON. */
export function storedRecord(page: Page, key: string) {
  return page.evaluate(
    (key) =>
      new Promise<string>((resolve) => {
        const opening = indexedDB.open("zeroplayer");
        opening.onsuccess = () => {
          const reading = opening.result.transaction("records").objectStore("records").get(key);
          reading.onsuccess = () => resolve(JSON.stringify(reading.result ?? null));
        };
      }),
    key,
  );
}
