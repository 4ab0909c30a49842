import { defineConfig } from "@playwright/test";
import browserTests from "../../playwright.config.ts";

export default defineConfig({
  ...browserTests,
  testDir: ".",
  outputDir: "../../test-results/real",
  globalSetup: "../e2e/support/global-setup.ts",
  projects: [{ name: "real" }],
  workers: 1,
  timeout: 2 * 60 * 60_000,
});
