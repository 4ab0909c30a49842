import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

const ROWS = 100;

test("invoices are scored field by field, and the saved prompt moves to a cheaper model", async ({
  page,
  playground,
  provider,
  user,
}) => {
  const fieldsOf = (total) => ({ vendor: "Acme", currency: "USD", total });
  provider.script(({ messages }) => {
    const total = Number(/\d+/.exec(messages.at(-1).content)[0]);
    return { content: JSON.stringify(fieldsOf(total === 7 ? 8 : total)) };
  });
  const task = await createTask(user, {
    prompts: [{ model: "gpt-5.4-mini", messages: [{ role: "user", content: "As JSON: {invoice}" }] }],
    rows: Array.from({ length: ROWS }, (_, total) => ({
      invoice: `Acme, ${total} USD`,
      expected: JSON.stringify(fieldsOf(total)),
    })),
    evaluators: [{ name: "Fields", goal: "Rate the answer." }],
  });
  const dialog = page.getByRole("dialog");
  const save = (scope) => scope.getByRole("button", { name: "Save", exact: true }).click();

  await playground.open(task.id, "?tab=evaluators");
  await page.getByRole("button", { name: "Edit" }).click();
  await playground.choose(dialog.getByLabel("Type"), "JSON fields");
  await save(dialog);
  const card = page.getByRole("listitem", { name: "Fields" });
  await expect(card).toContainText(/Expected answer: expected.*passes at 100\.0%$/);
  await expect(card).not.toContainText("Rate the answer.");

  await playground.runAll();
  await playground.expectStatus("Completed");
  await page.getByRole("link", { name: "View Results" }).click();
  await page.getByText("Failed", { exact: true }).click();
  await expect(page.getByRole("tabpanel").getByRole("row")).toHaveText([/Sample/, /Acme, 7 USD/]);
  await save(page.getByRole("region", { name: "Configurations" }));
  await dialog.getByLabel("Prompt name").fill("Invoice reader");
  await save(dialog);

  await page.getByRole("button", { name: "Find a cheaper model" }).click();
  await expect(dialog.getByRole("status")).toContainText(`${2 * ROWS} calls`);
  await expect(dialog.getByLabel("Stop early")).toBeChecked();
  await dialog.getByLabel("Cost cap").fill("0.0001");
  await expect(dialog.getByRole("status")).toContainText("The cap is below the expected cost");
  await dialog.getByLabel("Cost cap").fill("2,50");
  await dialog.getByRole("button", { name: "Start Comparison" }).click();
  await expect(page.getByRole("region", { name: "Verdict" })).toHaveText(
    /^A · gpt-6-luna is the cheapest that is no more than/,
  );
  await save(
    page
      .getByRole("region", { name: "Configurations" })
      .getByRole("row", { name: /gpt-6-luna.*Recommended/ }),
  );
  await expect(dialog).toContainText("Version 2 of Invoice reader");
  await save(dialog);

  await expect(page.getByRole("region", { name: "Invoice reader" })).toContainText("2 of 2");
  const sessions = await rowsOf(user.db.from("runs").select("max_cost, margin").eq("early_stop", true));
  expect(sessions).toEqual([{ max_cost: 2.5, margin: 0.05 }]);
  const [saved, ...others] = await callApi(user, "GET", "/prompts/saved");
  expect(others).toEqual([]);
  await callApi(user, "POST", `/prompts/saved/${saved.id}/run`, { invoice: "Acme, 1 USD" });
  expect(provider.requests.at(-1).body.model).toBe("gpt-6-luna");
});
