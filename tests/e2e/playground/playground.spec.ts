import { isJudgeCall } from "../../support/model-calls.ts";
import { rowsOf } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

test("there are one to four variants, and a new one takes the first free letter", async ({
  page,
  playground,
  user,
}) => {
  await playground.open((await createTask(user)).id);
  const duplicate = playground.variant("A").getByRole("button", { name: "Duplicate" });
  await expect(playground.variant("A").getByRole("button", { name: "Remove" })).toBeDisabled();

  await playground.message("A").fill("Open { brace");
  await expect(playground.variant("A").getByLabel("Unmatched { } braces detected")).toBeVisible();
  for (const label of ["B", "C", "D"]) {
    await duplicate.click();
    await expect(playground.message(label)).toHaveText("Open { brace");
  }
  await expect(duplicate).toBeDisabled();
  await expect(page.getByRole("button", { name: "Add variant" })).toBeHidden();

  await playground.variant("B").getByRole("button", { name: "Remove" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Add variant" }).click();
  await expect(playground.message("B")).toHaveText("");
  await expect(playground.variant("B").getByLabel("Unmatched { } braces detected")).toBeHidden();
});

test("roles and parameters are saved and sent, less what the model will not take", async ({
  page,
  playground,
  provider,
  user,
}) => {
  await playground.open((await createTask(user, { prompts: ["Be brief."] })).id);
  const card = playground.variant("A");
  await playground.choose(card.getByLabel("Role of message 1"), "system");
  await card.getByRole("button", { name: "Add Message" }).click();
  await expect(playground.message("A", 2)).toBeFocused();
  await page.keyboard.type("{question}");

  await card.getByRole("button", { name: "Params" }).click();
  const dialog = page.getByRole("dialog", { name: "Parameters" });
  await dialog.getByLabel("Seed").fill("7");
  await dialog.getByRole("button", { name: "Reset" }).click();
  await dialog.getByLabel("Max tokens").fill("2000");
  await dialog.getByLabel("Stop sequences").fill(" END, ,STOP ");
  await playground.choose(dialog.getByLabel("Reasoning effort"), "low");
  await expect(dialog).toContainText("Not sent to this model: temperature, stop sequences.");
  await dialog.getByRole("button", { name: "Apply" }).click();
  await expect(card.getByRole("button", { name: "Params" })).toBeFocused();
  await playground.expectSaved();

  await page.reload();
  await expect(card.getByRole("note")).toHaveText("Not sent to this model: temperature, stop sequences.");
  const [{ parameters }] = await rowsOf(user.db.from("variants").select("parameters"));
  expect(parameters.stopSequences).toEqual(["END", "STOP"]);
  await playground.runAll();
  await playground.expectStatus("Completed");
  expect(provider.requests[0].body).toEqual({
    model: "gpt-6-luna",
    messages: [
      { role: "system", content: "Be brief." },
      { role: "user", content: "Where is my order?" },
    ],
    max_completion_tokens: 2000,
    reasoning_effort: "low",
    store: false,
  });
});

test("samples are paged, edited in place, added and deleted", async ({ page, playground, user }) => {
  const rows = Array.from({ length: 20 }, (_, index) => ({ question: `q${index + 1}` }));
  await playground.open((await createTask(user, { rows })).id);
  await playground.sampleCell("question", 2).fill('{"a":1}');

  await page.getByRole("button", { name: "Add Sample" }).click();
  const drawer = page.getByRole("dialog", { name: "Add Sample" });
  await drawer.getByRole("button", { name: "Add Sample" }).click();
  await expect(drawer.getByText("This variable is required")).toBeVisible();
  await drawer.getByLabel("question").fill("00731");
  await drawer.getByLabel("New variable name").fill("expected");
  await drawer.getByRole("button", { name: "Add Variable" }).click();
  await page.keyboard.type("1.50");
  await drawer.getByRole("button", { name: "Add Sample" }).click();
  await expect(page.getByText("Sample added successfully")).toBeVisible();
  await expect(playground.sampleCell("question", 21)).toHaveValue("00731");
  await expect(playground.sampleCell("expected", 21)).toHaveValue("1.50");

  await page.getByRole("button", { name: "Delete sample 21" }).click();
  await expect(page.getByRole("dialog")).toContainText("Are you sure you want to delete this sample?");
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("20 samples")).toBeVisible();
  await playground.expectSaved();
  await page.reload();
  await expect(playground.sampleCell("question", 2)).toHaveValue('{"a":1}');
});

test("a path is filled from its root column, which is what a form asks for", async ({
  page,
  playground,
  user,
}) => {
  const rows = [{ order: '{"city": "Rome"}' }];
  await playground.open((await createTask(user, { prompts: ["To {order.city}: {turns[0]}"], rows })).id);
  const message = playground.message("A");
  await expect(message.locator("[data-variable=filled]")).toHaveText(["{order.city}"]);
  await expect(message.locator("[data-variable=missing]")).toHaveText(["{turns[0]}"]);
  await playground.sampleCell("turns", 1).fill('["hi"]');
  await expect(message.locator("[data-variable=missing]")).toHaveCount(0);

  await page.getByRole("button", { name: "Select Dataset" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Use no dataset" }).click();
  await expect(page.getByText("No dataset selected")).toBeVisible();
  await page.getByLabel("order", { exact: true }).fill('{"city": "Oslo"}');
  await page.getByLabel("turns", { exact: true }).fill("[]");
  await playground.runAll();
  await expect(page.getByText('There is no {turns[0]}: "turns" does not hold it.')).toBeVisible();
  await page.getByLabel("turns", { exact: true }).fill("[2.10]");
  await playground.runAll();
  await expect(page.getByRole("region", { name: "Output A" })).toContainText("echo: To Oslo: 2.10");
});

test("a run uses the dataset that is selected", async ({ page, playground, user }) => {
  await playground.open((await createTask(user)).id);
  await page.getByRole("button", { name: "New dataset" }).click();
  await expect(page.getByText("No samples yet")).toBeVisible();
  await playground.addSample({ question: "From the new dataset" });
  await playground.runAll();
  await playground.expectStatus("Completed");
  await expect(playground.result(1, "A")).toContainText("echo: Answer: From the new dataset");
});

test("KPIs are added, edited and removed, and the judge is given them", async ({
  page,
  playground,
  provider,
  user,
}) => {
  const rows = [{ question: "2+2?", expected: "four exactly" }];
  await playground.open((await createTask(user, { rows, evaluators: [] })).id, "?tab=evaluators");
  const defaultKpi = page.getByRole("listitem", { name: "Default KPI" });
  await expect(defaultKpi).toContainText(
    "rate the quality of the answer with a decimal number between 0.0 and 1.0",
  );
  await expect(defaultKpi.getByRole("button", { name: "Remove" })).toBeHidden();

  const dialog = page.getByRole("dialog");
  await page.getByRole("button", { name: "Add KPI" }).click();
  await dialog.getByLabel("Name").fill("Correct");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toContainText("KPI goal is required");
  await dialog.getByLabel("Goal").fill("Agrees with the reference");
  await dialog.getByRole("button", { name: "Save" }).click();

  await page.getByRole("listitem", { name: "Correct" }).getByRole("button", { name: "Edit" }).click();
  await playground.choose(dialog.getByLabel("Expected answer column"), "expected");
  await playground.choose(dialog.getByLabel("Judge model"), "gpt-5.4-mini");
  await dialog.getByRole("button", { name: "Save" }).click();
  await defaultKpi.getByRole("button", { name: "Remove" }).click();
  await dialog.getByRole("button", { name: "Delete" }).click();
  await expect(defaultKpi).toBeHidden();

  await playground.runAll();
  await playground.expectStatus("Completed");
  const judgements = provider.requests.map(({ body }) => body).filter(isJudgeCall);
  expect(judgements.map(({ model }) => model)).toEqual(["gpt-5.4-mini"]);
  expect(judgements[0].messages.at(-1).content).toMatch(/Agrees with the reference.*four exactly/s);
});

test("the prompt has most of the room, and the divider moves by mouse and keyboard, between 15 and 85 percent", async ({
  page,
  playground,
  user,
}) => {
  await playground.open((await createTask(user)).id);
  const divider = page.getByRole("separator", { name: "Height of the prompts" });
  const [prompt, whole] = [
    await playground.variant("A").boundingBox(),
    await page.getByRole("main").boundingBox(),
  ];
  expect(prompt.height).toBeGreaterThan(whole.height / 2);
  await playground.openTab("Evaluation Sessions");
  await expect(divider).toHaveAttribute("aria-valuenow", "35");
  await playground.openTab("Dataset");
  await expect(divider).toHaveAttribute("aria-valuenow", "55");
  await divider.hover();
  await page.mouse.down();
  await page.mouse.move(700, 899);
  await page.mouse.up();
  await expect(divider).toHaveAttribute("aria-valuenow", "85");
  expect((await playground.variant("A").boundingBox()).height).toBeGreaterThan(700);

  await divider.press("Home");
  await expect(divider).toHaveAttribute("aria-valuenow", "15");
  await divider.press("ArrowDown");
  await page.reload();
  await expect(divider).toHaveAttribute("aria-valuenow", "20");
});
