import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

test("free checks are tried and saved, and a classifier's confusions open their rows", async ({
  page,
  playground,
  provider,
  user,
}) => {
  const tickets = (count, label, reply) =>
    Array.from({ length: count }, (_, index) => ({ ticket: `${reply}: ticket ${index + 1}`, label }));
  const rows = [
    ...tickets(12, "bug", "refund"),
    ...tickets(3, "refund", "Refund"),
    ...tickets(4, "bug", "bug"),
    ...tickets(1, "bug", "<b>Unsure</b>"),
  ];
  provider.script((body) => ({ content: body.messages.at(-1).content.split(":")[0] }));
  const task = await createTask(user, { prompts: ["{ticket}"], rows, evaluators: [{ name: "Shape" }] });
  await playground.open(task.id, "?tab=evaluators");

  const dialog = page.getByRole("dialog");
  const save = dialog.getByRole("button", { name: "Save" });
  const shape = page.getByRole("listitem", { name: "Shape" });
  await shape.getByRole("button", { name: "Edit" }).click();
  await playground.choose(dialog.getByLabel("Type"), "Contains");
  await dialog.getByLabel("Text", { exact: true }).fill("{order.city}");
  await dialog.getByLabel("Output to try").fill("Off to Rome");
  await dialog.getByLabel("Value of order to try").fill("{}");
  await expect(dialog.getByRole("status")).toContainText("There is no {order.city}");
  await dialog.getByLabel("Value of order to try").fill('{"city": "Rome"}');
  await expect(dialog.getByRole("status")).toContainText('100.0% Contains "Rome"');
  await playground.choose(dialog.getByLabel("Type"), "Regular expression");
  await dialog.getByLabel("Pattern").fill("^(\\w+$");
  await save.click();
  await expect(dialog.getByRole("alert")).toContainText("missing closing )");
  await dialog.getByLabel("Pattern").fill("^\\w+$");
  await dialog.getByLabel("Output to try").fill("two words");
  await expect(dialog.getByRole("status")).toContainText("0.0% Does not match the pattern");
  await save.click();
  await expect(shape).toContainText("^\\w+$");

  await page.getByRole("button", { name: "Add KPI" }).click();
  await dialog.getByLabel("Name").fill("Intent");
  await playground.choose(dialog.getByLabel("Type"), "Exact match");
  await dialog.getByLabel("Output to try").fill("$1000");
  await dialog.getByLabel("Expected value to try").fill("1,000");
  await expect(dialog.getByRole("status")).toContainText("100.0%");
  await dialog.getByLabel("Ignore number format").uncheck();
  await expect(dialog.getByRole("status")).toContainText(/^0\.0%/);
  await dialog.getByLabel("Weight").fill("3");
  // The only column that no prompt uses is chosen already.
  await dialog.getByTitle("label", { exact: true }).locator("..").hover();
  await dialog.getByRole("button", { name: "Clear" }).click();
  await save.click();
  await expect(dialog.getByRole("alert")).toContainText("Choose the column");
  await playground.choose(dialog.getByLabel("Expected answer column"), "label");
  await save.click();
  const intent = page.getByRole("listitem", { name: "Intent" });
  await expect(intent).toContainText("75% of the score");
  await expect(intent).toContainText("Ignore case");
  await expect(intent).not.toContainText("Ignore number format");

  await playground.runAll();
  await playground.expectStatus("Completed");
  expect(provider.requests).toHaveLength(rows.length);
  const { data: run } = await user.db.from("runs").select("id").single();
  await page.goto(`/test-results/${run.id}`);
  await page.getByRole("tab", { name: "Classifier" }).click();
  const report = page.getByRole("region", { name: "Classifier report" });
  await expect(report).toContainText("Accuracy35.0%");

  await report.getByRole("button", { name: "Expected bug, got refund: 12 outputs" }).click();
  await expect(dialog.getByRole("listitem", { name: /^Sample/ })).toHaveCount(10);
  await dialog.getByRole("button", { name: "Next Page" }).click();
  await expect(dialog.getByRole("listitem", { name: /^Sample/ })).toContainText(["ticket 11", "ticket 12"]);
  await dialog.getByRole("button", { name: "Close" }).click();

  await report.getByRole("tab", { name: "By label" }).click();
  await expect(report.getByRole("row", { name: "refund 20.0% 100.0% 33.3% 3" })).toBeVisible();
  await report.getByRole("tab", { name: "Most frequent confusions" }).click();
  await report.getByRole("button", { name: "1 output", exact: true }).click();
  await expect(dialog.getByRole("listitem", { name: "Sample 20" })).toContainText("Output<b>Unsure</b>");
});

test("the form suggests accepting any answer in a column of lists", async ({ page, playground, user }) => {
  const rows = [{ question: "Capital of Italy?", answers: '["Rome","Roma"]' }];
  const task = await createTask(user, { prompts: ["{question}"], rows, evaluators: [{ name: "City" }] });
  await playground.open(task.id, "?tab=evaluators");

  const dialog = page.getByRole("dialog");
  const card = page.getByRole("listitem", { name: "City" });
  await card.getByRole("button", { name: "Edit" }).click();
  await playground.choose(dialog.getByLabel("Type"), "Exact match");
  await dialog.getByLabel("Output to try").fill("<think>Milan?</think>\nRoma");
  await dialog.getByLabel("Expected value to try").fill(rows[0].answers);
  await expect(dialog.getByRole("status")).toContainText("is a list");
  await expect(dialog.getByRole("note")).toContainText(`holds lists, such as ${rows[0].answers}`);
  await dialog.getByRole("button", { name: "Accept any of them" }).click();
  await expect(dialog.getByRole("status")).toHaveText('100.0% Matches "Roma".');
  await expect(dialog.getByRole("note")).toBeHidden();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(card).toContainText("Accept any answer in a list");
});
