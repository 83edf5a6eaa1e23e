import { defineConfig } from "@playwright/test";
import { onPath, systemChromium } from "./tests/browser/site";

const OTHER_BROWSERS = /(firefox|webkit)\.spec\.ts/;

export default defineConfig({
  testDir: "tests/browser",
  globalSetup: "./tests/browser/site.ts",
  outputDir: `test-results/${process.env.SITE_PORT ?? "site"}`,
  workers: 2,
  projects: [
    { name: "chromium", testIgnore: OTHER_BROWSERS },
    { name: "others", testMatch: OTHER_BROWSERS },
  ],
  timeout: 90_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    // Set by the global setup, which runs before the workers read this file.
    baseURL: process.env.SITE_URL,
    viewport: { width: 1280, height: 720 },
    actionTimeout: 20_000,
    serviceWorkers: "block",
    permissions: ["clipboard-read", "clipboard-write"],
    // The headless shell is faster: full Chromium builds a window for each test, even when it is headless.
    launchOptions: { executablePath: onPath("chromium-headless-shell") ?? systemChromium() },
  },
});
