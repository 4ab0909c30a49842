import type { Page } from "@playwright/test";
import { expect, test } from "../support/fixtures.ts";
import { Inspector } from "../support/inspector.ts";
import type { Step } from "./steps.ts";
import { enterWorld, type Stage } from "./world.ts";

export interface Entry {
  /** Leads from the address to the control. */
  before?: Step[];
  /** Goes on from where the entry above it ended. Any other starts at its address, with no dialog open. */
  follows?: true;
}

interface Sweep<Listed> {
  /** By address, in which `:name` is an id from the world. */
  list: Record<string, Listed[]>;
  nameOf: (entry: Listed) => string;
  visit: (entry: Listed, inspector: Inspector) => Promise<void>;
}

/** A page load would cost more than the visit. */
async function navigateInApp(address: string): Promise<void> {
  if (location.pathname + location.search === address) return;
  // Within one page, nothing tells when the new address has taken effect, so the way leads through another.
  const isSamePage = address.split("?")[0] === location.pathname;
  for (const stop of isSamePage ? ["/account", address] : [address]) {
    const leaving = document.querySelector("h1");
    history.pushState(null, "", stop);
    dispatchEvent(new PopStateEvent("popstate"));
    // The page that is being left may have a control of the same name.
    while (leaving?.isConnected || !document.querySelector("h1")) await new Promise(requestAnimationFrame);
  }
}

async function closeDialog(page: Page): Promise<void> {
  const dialog = page.getByRole("dialog");
  const close = dialog.getByRole("button", { name: /^(Cancel|Close|Done)$/ }).last();
  // It may be closing by itself.
  await expect(async () => {
    if (await dialog.isVisible()) await close.click({ timeout: 2000 });
    await dialog.waitFor({ state: "hidden", timeout: 2000 });
  }).toPass({ intervals: [30], timeout: 20_000 });
}

/** Visits every entry, or those whose name matches ASSAY_SWEEP. One walk reports all that fail. */
export async function sweep<Listed extends Entry>(
  { page, stack, provider }: Stage,
  { list, nameOf, visit }: Sweep<Listed>,
): Promise<void> {
  const all = Object.entries(list).flatMap(([route, entries]) => entries.map((entry) => ({ route, entry })));
  const wanted = new RegExp(process.env.ASSAY_SWEEP ?? "");
  const isNeeded = (index: number): boolean =>
    wanted.test(nameOf(all[index].entry)) || (all[index + 1]?.entry.follows === true && isNeeded(index + 1));
  const chosen = all.filter((_, index) => isNeeded(index));
  expect(chosen.length, `Entries that match ${wanted}`).toBeGreaterThan(0);

  test.slow();
  const inspector = new Inspector(page);
  const ids = await enterWorld({ page, stack, provider });
  for (const [index, { route, entry }] of chosen.entries()) {
    const address = route.replace(/:(\w+)/, (_, name) => ids[name]);
    const name = nameOf(entry);
    try {
      await test.step(name, async () => {
        if (!entry.follows) await page.evaluate(navigateInApp, address);
        await inspector.settle();
        for (const step of entry.before ?? []) await step(page);
        await visit(entry, inspector);
        if (!chosen[index + 1]?.entry.follows) await closeDialog(page);
      });
    } catch (error) {
      const picture = test.info().outputPath(`${name.replace(/\W+/g, "-")}.png`);
      await page.screenshot({ path: picture });
      expect.soft(error, `${name}, as shown in ${picture}`).toBeUndefined();
      await inspector.open(address);
    }
  }
}
