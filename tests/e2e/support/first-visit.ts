import { randomUUID } from "node:crypto";
import { expect } from "@playwright/test";
import type { Playground } from "./playground.ts";

export const TICKETS = ["The lamp flickers", `3 < 5 & "it's" <ok>`, "Wrong colour"];
export const PROMPTS = { A: "Answer briefly: {ticket}", B: "Answer in full: {ticket}" };

/** What a newcomer does before the first run, all through the screen. */
export async function signUpAndWriteTwoPrompts(playground: Playground): Promise<void> {
  const { page } = playground;
  await page.goto("/");
  await page.getByRole("link", { name: "Sign up" }).click();
  await expect(page.getByText("Free forever. No credit card.")).toBeVisible();
  await page.getByLabel("Email").fill(`owner-${randomUUID()}@example.test`);
  await page.getByRole("button", { name: "Continue" }).click();
  await page.getByLabel("Password").fill(`Pass-${randomUUID()}`);
  await page.getByRole("button", { name: "Sign Up", exact: true }).click();

  await expect(page).toHaveURL("/signup/success");
  await expect(page.getByText("forever-free plan, with 500 monthly credits")).toBeVisible();
  await page.getByRole("link", { name: "Go to your tasks" }).click();
  await expect(page.getByText("No tasks found.")).toBeVisible();
  await page.getByRole("button", { name: "Create New Task" }).click();
  await page.getByLabel("Name").fill("Support replies");
  await page.getByRole("button", { name: "Create Task" }).click();

  await playground.message("A").fill(PROMPTS.A);
  await page.getByRole("button", { name: "Add variant" }).click();
  await playground.message("B").fill(PROMPTS.B);
  for (const ticket of TICKETS) await playground.addSample({ ticket });
}
