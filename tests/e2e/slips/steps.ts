import type { Locator, Page } from "@playwright/test";

export type Step = (page: Page) => Promise<unknown>;
export type Finder = (page: Page) => Locator;

export function button(scope: Page | Locator, name: string | RegExp): Locator {
  return scope.getByRole("button", { name, exact: true }).first();
}

export function inCard(name: string): Finder {
  return (page) => button(page.getByRole("region", { name: "Prompt A" }), name);
}

export function menuItem(name: string): Finder {
  return (page) => page.getByRole("menuitem", { name, exact: true });
}

/** A text is a button's name. */
export function press(control: string | Finder): Step {
  return (page) => (typeof control === "string" ? button(page, control) : control(page)).click();
}

export function type(label: string, text: string): Step {
  return (page) => page.getByRole("textbox", { name: label }).last().fill(text);
}

export function typeInDialog(label: string, text: string): Step {
  return (page) => page.getByRole("dialog").getByRole("textbox", { name: label }).first().fill(text);
}

export function chooseFile(name: string, text: string | Buffer): Step {
  const file = { name, mimeType: "text/plain", buffer: Buffer.from(text) };
  return (page) => page.getByRole("dialog").locator("input[type=file]").setInputFiles(file);
}

export const tickCall: Step = (page) =>
  page.getByRole("row", { name: "Is it late?" }).getByRole("checkbox").check();

export const chooseCandidate: Step = async (page) => {
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Candidates").fill("gpt-6-sol");
  await page.keyboard.press("Enter");
  await dialog.locator(".ant-modal-title").click();
};
