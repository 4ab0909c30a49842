import { helperOf } from "../../support/assistant.ts";
import { createGate } from "../../support/gate.ts";
import { wizardReply } from "../../support/wizard.ts";
import { expect, test } from "../support/fixtures.ts";
import { expectEvaluation, startFromTemplate } from "../support/wizard.ts";

const refusing = (helper) => (body) =>
  helperOf(body) === helper ? { refusal: "Not today" } : wizardReply(body);

/** Holds the steps back until their page has been seen. */
async function retrySkipped(page, provider, script) {
  const seen = createGate();
  provider.script(async (body) => {
    await seen.opened;
    return script(body);
  });
  await page.getByRole("button", { name: "Retry Skipped Steps" }).click();
  await expect(page).toHaveURL(/create-with-ai/);
  seen.open();
}

test("the ticket template shows real progress, survives a reload and ends at its evaluation", async ({
  page,
  playground,
  provider,
  user,
}) => {
  const goals = createGate();
  provider.script(async (body) => {
    if (helperOf(body) === "goals") await goals.opened;
    return wizardReply(body);
  });
  await page.goto("/create-with-ai");
  await page.getByRole("button", { name: "Create Task" }).click();
  await expect(page.getByText("Please enter a prompt.")).toBeVisible();

  await startFromTemplate(page, "Sort support tickets");
  await expect(page.getByRole("progressbar")).toHaveText("33%");
  await page.reload();
  await expect(page.getByText(/About \d+ s left/)).toBeVisible();
  await expect(page.getByRole("listitem").filter({ has: page.getByLabel("Running") })).toHaveText(
    "Generate goals",
  );
  await page.goto("/create-with-ai");
  await page.getByRole("link", { name: "Show progress" }).click();
  goals.open();

  await expectEvaluation(page);
  await playground.expectStatus("Completed");
  await expect(playground.message("A")).toContainText("Classify this support ticket");
  for (const label of ["A", "B"]) await expect(playground.averages(label)).toContainText("4 of 4 scored");
  expect((await user.db.from("tasks").select("name")).data).toEqual([{ name: "Named by the model" }]);
  await playground.openTab("Evaluators");
  await expect(page.getByRole("tabpanel")).toContainText("Right label");
  await page.getByRole("note").getByRole("button", { name: "Import Samples" }).click();
  await expect(playground.sampleCell("expected", 4)).toBeVisible();
});

test("the invoice template gets a schema, and a failed step is retried", async ({
  page,
  playground,
  provider,
  user,
}) => {
  provider.script(refusing("first_prompt"));
  await page.goto("/tasks");
  await startFromTemplate(page, "Extract invoice data");
  await expect(page.getByRole("alert")).toHaveText(
    "Failed during automatic task creation.The model refused: Not today",
  );

  provider.script(wizardReply);
  await page.getByRole("button", { name: "Retry" }).click();
  await expectEvaluation(page);
  await expect(playground.result(1, "B")).toContainText('"vendor"');
  expect((await user.db.from("tasks").select("response_format")).data).toEqual([
    { response_format: "schema" },
  ]);
});

test("the review template starts from a description, and a skipped step is listed and retried", async ({
  page,
  playground,
  provider,
  user,
}) => {
  provider.script(refusing("alternative_prompt"));
  await page.goto("/tasks");
  await startFromTemplate(page, "Reply to reviews");
  await expectEvaluation(page);
  await expect(playground.message("A")).toHaveText("Reply warmly.");
  const skipped = page.getByRole("list", { name: "Skipped steps" });
  await expect(skipped).toHaveText("Skipped: Generate alternative prompt B. The model refused: Not today");

  await retrySkipped(page, provider, wizardReply);
  await expectEvaluation(page);
  await expect(skipped).toBeHidden();
  expect((await user.db.from("tasks").select("id")).data).toHaveLength(1);
  await expect(playground.variant("B")).toBeVisible();
  await expect(playground.averages("B")).toContainText("4 of 4 scored");
  await page.getByRole("note").getByRole("button", { name: "Generate Data" }).click();
  await expect(page.getByRole("dialog", { name: "Generate Data" })).toBeVisible();
});

test("with no samples the wizard still ends at its task, and a retry leaves only fitting KPIs", async ({
  page,
  playground,
  provider,
  user,
}) => {
  const refusingAll =
    (...helpers) =>
    (body) =>
      helpers.includes(helperOf(body)) ? { refusal: "Not today" } : wizardReply(body);
  const names = async () =>
    (await user.db.from("evaluators").select("name").order("position")).data.map(({ name }) => name);
  async function retry(script) {
    await retrySkipped(page, provider, script);
    await expect(page).toHaveURL(/playground/, { timeout: 30_000 });
  }
  provider.script(refusingAll("response_schema", "goals", "samples"));
  await page.goto("/create-with-ai");
  await page.getByRole("textbox").fill("Sort {ticket} as JSON. Answer with the label only");
  await page.getByRole("button", { name: "Create Task" }).click();
  await expect(page.getByText("it got no samples, so nothing has been evaluated")).toBeVisible({
    timeout: 30_000,
  });
  await expect(page.getByRole("list", { name: "Skipped steps" }).getByRole("listitem")).toHaveCount(3);
  await page.waitForTimeout(500);
  await playground.openTab("Evaluators");
  await expect.poll(names).toEqual(["Default KPI"]);

  await retry(refusingAll("response_schema"));
  expect(await names()).toEqual(["Faithful", "Concise", "Right label"]);

  await retry(wizardReply);
  await expect(page.getByRole("note")).toContainText("cannot show which prompt is better");
  await playground.openTab("Evaluators");
  await expect(page.getByRole("tabpanel")).toContainText("Matches the schema");
  expect(await names()).toEqual(["Faithful", "Concise", "Matches the schema"]);
});
