import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, type Page } from "@playwright/test";
import { ROOT } from "../../../scripts/lib/files.mjs";
import { copyPackage, type PackageCopy } from "../../support/package-copy.ts";

export const GOOGLE_ENV = { ASSAY_GOOGLE_CLIENT_ID: "assay", ASSAY_GOOGLE_CLIENT_SECRET: "secret of assay" };

/** The built product, with Google's servers stood in for inside its auth server. */
export async function copyPackageWithGoogle(): Promise<PackageCopy> {
  const copy = await copyPackage();
  for (const path of ["dist/web", "supabase/templates"]) {
    await cp(join(ROOT, path), join(copy.root, path), { recursive: true });
  }
  const server = await readFile(join(copy.root, "dist/local/database.js"), "utf8");
  await copy.write("dist/local/google.js", await readFile(new URL("google-preload.js", import.meta.url)));
  await copy.write("dist/local/database.js", `import "./google.js";\n${server}`);
  return copy;
}

/**
 * Presses the Google button, and answers as the consent page would. The redirect to that page is caught
 * before the browser sees it, since Playwright cannot intercept a redirect's target.
 */
export async function signInWithGoogle(
  page: Page,
  answer: { code: string } | { error: string },
): Promise<void> {
  await page.route(
    "**/auth/v1/authorize?*",
    async (route) => {
      const consent = new URL((await route.fetch({ maxRedirects: 0 })).headers().location);
      const { client_id, redirect_uri, state } = Object.fromEntries(consent.searchParams);
      expect([consent.host, client_id]).toEqual(["accounts.google.com", GOOGLE_ENV.ASSAY_GOOGLE_CLIENT_ID]);
      const location = `${redirect_uri}?${new URLSearchParams({ ...answer, state })}`;
      await route.fulfill({ status: 302, headers: { location } });
    },
    { times: 1 },
  );
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "with Google" }).click()]);
}
