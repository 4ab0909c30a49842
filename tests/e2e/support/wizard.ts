import { expect, type Page } from "@playwright/test";

export async function startFromTemplate(page: Page, template: string): Promise<void> {
  await page.getByRole("navigation", { name: "Main" }).getByRole("link").first().click();
  await page.getByRole("button", { name: template }).click();
  await page.getByRole("button", { name: "Create Task" }).click();
}

export async function expectEvaluation(page: Page): Promise<void> {
  await expect(page).toHaveURL(/\/playground\/[\w-]+\?tab=evaluation&sessionId=[\w-]+$/, { timeout: 60_000 });
  await expect(page.getByRole("note")).toContainText(
    "4 generated samples cannot show which prompt is better",
  );
}
