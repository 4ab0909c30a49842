import { readFile } from "node:fs/promises";
import { parse } from "csv-parse/sync";
import { createGate } from "../../support/gate.ts";
import { createTask, runTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

async function exported(page, within, holds) {
  await within.getByRole("button", { name: "Export" }).click();
  const menu = page.getByRole("menu").filter({ has: page.getByText(holds) });
  const saved = page.waitForEvent("download");
  await menu.getByRole("menuitem", { name: "CSV" }).click();
  return parse(await readFile(await (await saved).path()), { columns: true, bom: true });
}

const ROWS = 120;
const rows = Array.from({ length: ROWS }, (_, row) => ({
  order: String(row),
  expected: `Order ${row} has shipped`,
}));

/** The rows that each model gets wrong. Any other is wrong on every other row. */
const WRONG = {
  "gpt-4o": (row: number) => row >= 90,
  "gpt-6-luna": (row: number) => row < 2,
};

test("a retiring model is replaced on the strength of a verdict", async ({
  page,
  playground,
  provider,
  user,
}) => {
  const gate = createGate();
  provider.script(async ({ model, messages }) => {
    const row = Number(/\d+/.exec(messages.at(-1).content)[0]);
    if (model === "gpt-6-luna" && row === ROWS - 1) await gate.opened;
    const isWrong = WRONG[model]?.(row) ?? row % 2 === 0;
    return { content: `Order ${row} ${isWrong ? "is <b>lost</b>" : "has shipped"}` };
  });
  const task = await createTask(user, {
    prompts: [
      { model: "gpt-4o", messages: [{ id: "ask", role: "user", content: "Where is order {order}?" }] },
    ],
    rows,
    evaluators: [{ name: "Correct", type: "exact", expected_column: "expected" }],
  });
  await runTask(user, task, { name: "Last month", kpis: [{ name: "Any JSON", type: "json" }] });

  const verdict = page.getByRole("region", { name: "Verdict" });
  await playground.open(task.id, "?tab=evaluation");
  await expect(verdict).toContainText("A scores 0.0% (0.0 to 3.1%) on 120 rows");
  await expect(playground.averages("A")).toContainText("0.0 to 3.1%");

  await page.getByRole("button", { name: "Find a replacement" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("status")).toContainText(`${8 * ROWS} calls`);
  for (let removed = 0; removed < 5; removed++) await dialog.getByLabel("Candidates").press("Backspace");
  await expect(dialog.getByRole("status")).toContainText(`${3 * ROWS} calls`);
  await dialog.getByText("Its shutdown date is").click();
  await dialog.getByLabel("Stop early").uncheck();
  await dialog.getByRole("button", { name: "Start Comparison" }).click();

  await expect(verdict).toContainText("Provisional");
  gate.open();
  await expect(verdict).toContainText("A · gpt-6-luna beats A · gpt-4o by 23.3 points (14.4 to 31.5)");
  await expect(verdict).not.toContainText("Provisional");
  await expect(page.getByRole("region", { name: "Configurations" })).toContainText("66.6 to 81.9%");
  await expect(
    page
      .getByRole("tabpanel")
      .getByText(/^A · gpt-6-luna is the cheapest that is no more than 5.0 points worse/),
  ).toBeVisible();

  const worse = page.getByRole("region", { name: "Rows that got worse" });
  await expect(worse.getByRole("row")).toHaveCount(3);
  await expect(worse.getByRole("row").nth(2).getByRole("cell")).toHaveText([
    "100.0%Order 1 has shipped",
    "0.0%Order 1 is <b>lost</b>",
  ]);
  expect(await exported(page, worse, "2 rows that got worse in A · gpt-6-luna")).toMatchObject([
    { order: "0" },
    { order: "1", baseline_output: "Order 1 has shipped", output: "Order 1 is <b>lost</b>", change: "-1" },
  ]);
  await page.getByRole("button", { name: "30 better in A · gpt-6-luna" }).click();
  const better = page.getByRole("region", { name: "Rows that got better" });
  await better.getByText("Text diff").click();
  await better.getByRole("button", { name: "Next Page" }).click();
  await expect(better.getByRole("rowheader").first()).toContainText("Row 101");
  await expect(better.locator("ins").first()).toHaveText("has");

  await page.getByRole("combobox", { name: "Baseline" }).click();
  await page.getByText("A · gpt-4o (#1 Last month)").click();
  await page.reload();
  await expect(page.getByText('"Last month" was scored by different evaluators')).toBeVisible();
  await expect(page.getByRole("button", { name: "90 better in A · gpt-4o" })).toBeVisible();

  await page.getByRole("tab", { name: "Samples Table" }).click();
  const samples = page.getByRole("tabpanel", { name: "Samples Table" });
  await samples.getByTitle("A score is below").click();
  await samples.getByRole("searchbox").fill("order 1");
  await samples.getByRole("searchbox").press("Enter");
  const failed = await exported(page, samples, "1 failed sample matching “order 1”, for A · gpt-6-luna");
  expect(failed).toMatchObject([{ order: "1", configuration: "A · gpt-6-luna" }]);

  await page.getByRole("tab", { name: "Charts" }).click();
  await expect(page.locator("figure canvas")).toHaveCount(3);
  await expect(
    page.getByRole("figure", { name: "Quality against cost" }).getByText("on the frontier"),
  ).toHaveText([/^A · gpt-6-luna: 98.3%/]);

  await verdict.getByRole("button", { name: "How is this decided?" }).click();
  await expect(dialog.getByRole("cell", { name: "Exact sign" })).toHaveCount(3);
});
