import { defineConfig } from "@playwright/test";
import { chromiumOnPath } from "./scripts/lib/chromium.mjs";

export default defineConfig({
  testDir: "tests/e2e",
  globalSetup: "./tests/e2e/support/global-setup.ts",
  workers: 2,
  // The walk over every screen is the longest test, so it starts first.
  projects: [
    { name: "screens", testMatch: "screens.spec.ts" },
    { name: "flows", testIgnore: "screens.spec.ts" },
  ],
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    locale: "en-US",
    // Waiting for animations is much of a test's time. The main path's test keeps them.
    contextOptions: { reducedMotion: "reduce" },
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
    launchOptions: {
      // With neither, Playwright uses its own download.
      executablePath: process.env.ASSAY_CHROMIUM || chromiumOnPath(),
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
      ],
    },
  },
});
