import { expect, type Locator, type Page } from "@playwright/test";

/** The playground as a user sees it. Samples and messages count from 1, as on screen. */
export class Playground {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async open(taskId: string, query = ""): Promise<void> {
    await this.page.goto(`/playground/${taskId}${query}`);
    await expect(this.variant("A")).toBeVisible();
  }

  variant(label: string): Locator {
    return this.page.getByRole("region", { name: `Prompt ${label}` });
  }

  message(label: string, number = 1): Locator {
    return this.variant(label).getByRole("textbox", { name: `Message ${number}` });
  }

  sampleCell(column: string, number: number): Locator {
    return this.page.getByRole("textbox", { name: `${column} of sample ${number}`, exact: true });
  }

  /** The heading of a prompt's column of results, which holds its averages. */
  averages(label: string): Locator {
    return this.page.getByRole("columnheader").filter({ has: this.page.getByTitle(`Prompt ${label}`) });
  }

  result(number: number, label: string): Locator {
    const heading = this.page.getByRole("rowheader", { name: String(number), exact: true });
    const row = this.page.getByRole("table", { name: "Results" }).getByRole("row").filter({ has: heading });
    return row.getByRole("cell").nth("ABCD".indexOf(label) + 1);
  }

  async openTab(name: string): Promise<void> {
    await this.page.getByRole("tab", { name }).click();
  }

  /** Picks from one of antd's selects, whose options live in a popup outside it. */
  async choose(select: Locator, option: string): Promise<void> {
    await select.click();
    if (await select.isEditable()) await select.fill(option);
    const popup = this.page.locator(".ant-select-dropdown:not(.ant-select-dropdown-hidden)");
    await popup.getByTitle(option, { exact: true }).click();
    await expect(popup).toBeHidden();
  }

  async addSample(values: Record<string, string>): Promise<void> {
    await this.page.getByRole("button", { name: "Add Sample" }).click();
    const drawer = this.page.getByRole("dialog", { name: "Add Sample" });
    for (const [name, value] of Object.entries(values)) await drawer.getByLabel(name).fill(value);
    await drawer.getByRole("button", { name: "Add Sample" }).click();
    await expect(drawer).toBeHidden();
  }

  async runAll(): Promise<void> {
    await this.page.getByRole("button", { name: "Run All" }).click();
  }

  async expectStatus(status: string): Promise<void> {
    await expect(this.page.getByRole("tabpanel").getByRole("status").first()).toContainText(status, {
      timeout: 60_000,
    });
  }

  async expectSaved(): Promise<void> {
    await expect(this.page.getByText("All changes saved")).toBeVisible();
  }
}
