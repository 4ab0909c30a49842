import { callApi } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

test("an example is copied with one click, and the list is searched", async ({ page, user }) => {
  await page.goto("/tasks");
  await page.getByRole("button", { name: "Use this example: Ticket triage" }).click();
  await expect(page).toHaveURL(/playground/);
  await expect(page.getByText("I was charged twice for order 48213.")).toBeVisible();
  const [copy] = await callApi(user, "GET", "/tasks");
  const { id: model } = (await callApi(user, "GET", "/llm-models")).find((entry) => entry.default);
  expect(copy).toMatchObject({ promptVariants: [{ model }, { model }], kpis: [{ type: "exact" }] });

  await page.getByRole("link", { name: "AI Tasks" }).click();
  await page.getByRole("button", { name: "Examples" }).click();
  await page.getByRole("button", { name: "Use this example: Order extraction" }).click();
  await expect(page).toHaveURL(/playground/);
  await page.getByRole("link", { name: "AI Tasks" }).click();
  const cards = page.getByRole("article");
  await expect(cards).toHaveCount(2);

  const search = page.getByLabel("Search tasks");
  await search.fill("nothing like this");
  await expect(page.getByText("No tasks found.")).toBeVisible();
  await search.fill("CLASSIFICATION example");
  await expect(cards.getByLabel("Task name")).toHaveValue("Ticket triage");
  const evaluate = cards.getByRole("link", { name: "Evaluate" });
  await expect(evaluate).toHaveAttribute("href", `/evaluation?task=${copy.id}`);
  await expect(evaluate).toHaveAttribute("target", "_blank");
  await expect(cards.getByRole("link", { name: /Classify this/ })).toHaveAttribute(
    "href",
    `/editor/${copy.id}/${copy.promptVariants[0].id}`,
  );
  await cards.getByRole("link", { name: "Edit Task" }).click();
  await expect(page).toHaveURL(`/tasks/${copy.id}`);
});

test("the task page edits a task, its prompts, variables, schema and KPIs", async ({
  allowConsoleError,
  page,
  user,
}) => {
  const system = { role: "system", content: "Be brief." };
  const task = await createTask(user, {
    prompts: [{ messages: [system, { role: "user", content: "Answer {question}" }] }],
  });
  const stored = () => callApi(user, "GET", `/tasks/${task.id}`);
  const dialog = page.getByRole("dialog");
  await page.goto(`/tasks/${task.id}`);

  await test.step("fields", async () => {
    await page.getByLabel("Task name").fill("Triage");
    await page.getByLabel("Category").fill("Support");
    await page.getByLabel("Assignee").fill("owner@example.test");
    await page.getByLabel("Due date").fill("2031-03-09");
    await page.getByRole("combobox", { name: "Tags" }).fill("urgent");
    await page.keyboard.press("Enter");
    await page.getByRole("combobox", { name: "Priority" }).click();
    await page.getByTitle("High").click();
    await page.getByRole("combobox", { name: "Status" }).click();
    await page.getByTitle("Completed").click();
    await expect.poll(stored).toMatchObject({
      name: "Triage",
      category: "Support",
      assignedTo: "owner@example.test",
      tags: ["urgent"],
      priority: "high",
      status: "completed",
      dueDate: expect.stringMatching(/^2031-03-0[89]/),
    });
  });

  await test.step("a new prompt", async () => {
    await page.getByRole("button", { name: "Create Prompt" }).click();
    const submit = dialog.getByRole("button", { name: "Create Prompt" });
    await submit.click();
    await expect(dialog).toContainText("Please fix the following errors:");
    await expect(dialog.getByRole("listitem")).toHaveText([
      "Prompt name is required",
      "Prompt content is required",
    ]);
    await dialog.getByLabel("Name").fill("n".repeat(101));
    await dialog.getByLabel("Content").fill("Sort {topic}");
    await submit.click();
    await expect(dialog.getByRole("listitem")).toHaveText(["Prompt name must be less than 100 characters"]);
    await expect(dialog).toContainText("101 / 100");
    await expect(dialog).toContainText("12 characters");
    await dialog.getByLabel("Name").fill("Sorter");
    await submit.click();
    await expect(page.getByRole("article", { name: "Prompt B" })).toContainText("Updated Just now");
  });

  const card = page.getByRole("article", { name: "Prompt A" });
  const content = card.getByRole("textbox", { name: "Prompt content" });
  await test.step("deployment, and an edit that meets another", async () => {
    await card.getByRole("button", { name: "Select for Deployment" }).click();
    await expect(card.getByText("Selected", { exact: true })).toBeVisible();
    await expect(card).not.toContainText("Be brief.");
    await card.getByRole("button", { name: "Expand" }).click();
    await expect(card).toContainText("Be brief.");

    await card.getByRole("button", { name: /Edit content/ }).click();
    await content.fill(" ");
    await expect(card.getByRole("button", { name: "Save" })).toBeDisabled();
    await card.getByRole("button", { name: "Cancel" }).click();
    await card.getByRole("button", { name: /Edit content: Answer/ }).click();
    await content.fill("Reply to {question}");
    allowConsoleError(/409.*save_variant/);
    await callApi(user, "PUT", `/tasks/variants/${task.variants[0].id}`, { content: "Theirs" });
    await card.getByRole("button", { name: "Save" }).click();
    await expect(card).toContainText("Changed in another tab.");
    await card.getByLabel("Prompt name").fill("Brief");
    await card.getByRole("button", { name: "Save" }).click();
    await expect(content).toBeHidden();
    await expect(card).toContainText("Changed since it was selected. Version 1 stays deployed");
    expect((await stored()).promptVariants[0]).toMatchObject({
      name: "Brief",
      messages: [system, { content: "Reply to {question}" }],
    });
    await card.getByRole("button", { name: "Select for Deployment" }).click();
    await expect(card).toContainText("Version 3 is deployed");
  });

  await test.step("variables and schema", async () => {
    const variables = page.getByRole("region", { name: "Input Variables" });
    await expect(variables.getByRole("listitem")).toHaveText([/question/, /topic/]);
    await variables.getByRole("button", { name: "Add Variable" }).click();
    await dialog.getByRole("button", { name: "Add Variable" }).click();
    await expect(dialog).toContainText("Variable name is required");
    await dialog.getByLabel("Name").fill("count");
    await dialog.getByLabel("Type").click();
    await page.getByTitle("number").click();
    await dialog.getByRole("button", { name: "Add Variable" }).click();
    await expect(variables.getByRole("listitem", { name: "count" })).toContainText("in no prompt");

    await page.getByRole("button", { name: "Edit Response Schema" }).click();
    await dialog.getByLabel("Formatting (schema)").check();
    await dialog.getByRole("button", { name: "Simple Response" }).click();
    await dialog.getByRole("button", { name: "Save and Close" }).click();
    // The deployed prompt follows the task's format.
    await expect(card).toContainText("Changed since it was selected.");
    expect(await stored()).toMatchObject({ useSchema: true, variables: [{ name: "count", type: "number" }] });
  });

  await test.step("goals, and deleting", async () => {
    await page.goto(`/tasks/${task.id}/goal`);
    await expect(page.getByRole("listitem", { name: "Quality" })).toBeVisible();
    await expect(page.getByRole("button", { name: "Remove" })).toBeHidden();
    await page.getByRole("button", { name: "Add KPI" }).click();
    await dialog.getByLabel("Name").fill("Tone");
    await dialog.getByLabel("Goal").fill("Is it kind?");
    await dialog.getByRole("button", { name: "Save" }).click();
    await expect(page.getByRole("button", { name: "Remove" })).toHaveCount(2);

    await page.getByRole("link", { name: "Back to Task" }).click();
    await expect(page.getByRole("link", { name: "View Samples" })).toHaveAttribute(
      "href",
      `/tasks/${task.id}/samples`,
    );
    await page.getByRole("button", { name: "Delete" }).click();
    await dialog.getByRole("button", { name: "Delete" }).click();
    await expect(page.getByText("No tasks found.")).toBeVisible();
    await page.goto(`/tasks/${task.id}`);
    await expect(page.getByText("Task not found")).toBeVisible();
    await expect(page.getByRole("link", { name: "Back to Tasks" })).toBeVisible();
  });
});
