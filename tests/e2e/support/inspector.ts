import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page, type Request } from "@playwright/test";

/** A string from inside each heavy library, which finds it whatever its chunk is called. */
const LIBRARY_MARKS = { charts: "g2-tooltip", editor: "cm-announced", spreadsheets: "xl/workbook.xml" };
const SCREENSHOT_WIDTHS = [1024, 1440];
const SCHEMES = ["dark", "light"] as const;

export type Library = keyof typeof LIBRARY_MARKS;

/** Checks what a page shows. Its assertions are soft, so that one walk reports every screen's faults. */
export class Inspector {
  private readonly pending = new Set<Request>();
  private readonly scripts = new Map<string, string>();
  private readonly loaded = new Set<string>();
  private readonly page: Page;
  private scheme = "light";

  constructor(page: Page) {
    this.page = page;
    page.on("request", (request) => {
      this.pending.add(request);
      if (request.url().endsWith(".js")) this.loaded.add(request.url());
    });
    page.on("requestfinished", (request) => this.pending.delete(request));
    page.on("requestfailed", (request) => this.pending.delete(request));
  }

  async open(address: string): Promise<void> {
    this.loaded.clear();
    this.pending.clear();
    await this.page.goto(address);
    await expect(this.page.getByRole("heading", { level: 1 })).toBeAttached();
  }

  /** `libraries` are those that the page should have loaded since `open`. */
  async inspect(name: string, libraries: Library[] = []): Promise<void> {
    await this.settle();
    await expect
      .configure({ soft: true })
      .poll(() => this.loadedLibraries(), `Heavy code on ${name}`)
      .toEqual(libraries);
    await this.inspectSchemes(name);
  }

  /** The page behind it is checked on its own. It starts in the present scheme, since a switch is slow. */
  async inspectDialog(name: string): Promise<void> {
    await this.inspectSchemes(name, "[role=dialog]");
  }

  private async inspectSchemes(name: string, part?: string): Promise<void> {
    // What ends up under a pointer that was left lying depends on how fast the page loaded.
    await this.page.mouse.move(0, 0);
    for (const scheme of part && this.scheme === "light" ? SCHEMES.toReversed() : SCHEMES) {
      this.scheme = scheme;
      await this.page.emulateMedia({ colorScheme: scheme });
      await expect(this.page.locator("html")).toHaveCSS("color-scheme", scheme);
      await this.settle();
      expect.soft(await this.violations(scheme, part), `Violations on ${name}, ${scheme}`).toEqual([]);
      if (process.env.ASSAY_SCREENSHOTS) await this.photograph(process.env.ASSAY_SCREENSHOTS, name, scheme);
    }
  }

  /** Waits for the data and the charts, and skips to the end of every transition so that colours are final. */
  async settle(): Promise<void> {
    const isBusy = async (): Promise<boolean> =>
      (await this.page.evaluate(async () => {
        await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
        const running = document
          .getAnimations()
          .filter((one) => one.playState === "running" && one.effect.getTiming().iterations !== Infinity);
        for (const animation of running) animation.finish();
        const isResizing = [...document.querySelectorAll("canvas")].some(
          (chart) => Math.abs(chart.clientWidth - chart.parentElement.clientWidth) > 2,
        );
        return (
          running.length > 0 ||
          isResizing ||
          document.querySelector(".ant-spin-spinning, .ant-skeleton") !== null
        );
      })) || this.pending.size > 0;
    await expect.poll(isBusy, { intervals: [30] }).toBe(false);
  }

  private async loadedLibraries(): Promise<string[]> {
    for (const url of this.loaded) {
      if (!this.scripts.has(url)) this.scripts.set(url, await (await fetch(url)).text());
    }
    return Object.entries(LIBRARY_MARKS)
      .filter(([, mark]) => [...this.loaded].some((url) => this.scripts.get(url).includes(mark)))
      .map(([library]) => library);
  }

  private async violations(scheme: string, part?: string): Promise<string[]> {
    // Sending axe to the page takes longer than running it, so that is done once for each page load.
    const axeSource = (await this.page.evaluate(() => "axe" in window)) ? ";" : undefined;
    // With no frames to cross, legacy mode gives the same results without opening a second page.
    const axe = new AxeBuilder({ page: this.page, axeSource })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] });
    if (part) axe.include(part);
    // The schemes share their markup, so the rules about it run once.
    if (scheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
    return (await axe.analyze()).violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary.replace(/\s+/g, " ")}`),
      );
  }

  private async photograph(folder: string, name: string, scheme: string): Promise<void> {
    const viewport = this.page.viewportSize();
    for (const width of SCREENSHOT_WIDTHS) {
      await this.page.setViewportSize({ ...viewport, width });
      // The page scrolls inside <main>, so the window grows to show all of it.
      const hidden = await this.page
        .locator("main")
        .evaluate((main) => main.scrollHeight - main.clientHeight);
      await this.page.setViewportSize({ width, height: viewport.height + hidden });
      await this.settle();
      const file = `${name}-${scheme}-${width}.png`.toLowerCase().replaceAll(" ", "-");
      await this.page.screenshot({ path: join(folder, file) });
    }
    await this.page.setViewportSize(viewport);
  }
}
