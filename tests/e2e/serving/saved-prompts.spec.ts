import { writeSamples } from "../../../web/src/ui/code-samples/write-samples.ts";
import { isJudgeCall, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, runTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

const QUESTION = 'Is the "$5" lamp in C:\\stock?\nMerci, José';

test("a winner is saved, called, given a new version, rolled back, loaded and deleted", async ({
  page,
  context,
  stack,
  user,
  provider,
  playground,
}) => {
  provider.script((body) => (isJudgeCall(body) ? verdict(0.9) : undefined));
  const task = await createTask(user, { prompts: ["Kindly: {question}", "Briefly: {question}"] });
  const session = await runTask(user, task);
  const endpoint = `${stack.url}/functions/v1/api`;
  const button = (name, scope = page) => scope.getByRole("button", { name, exact: true });
  const region = (name) => page.getByRole("region", { name, exact: true });
  const dialog = (name) => page.getByRole("dialog", { name });
  const savedId = async () => (await callApi(user, "GET", "/prompts/saved"))[0].id;
  const callLive = async () =>
    (await callApi(user, "POST", `/prompts/saved/${await savedId()}/run`, { question: "Hi" })).output;

  await test.step("a session's code samples", async () => {
    await page.goto("/saved-prompts");
    await expect(page.getByText("No saved prompts yet")).toBeVisible();
    await page.getByRole("link", { name: "Evaluations" }).click();
    await button("Details").click();
    const { curl } = writeSamples({
      url: `${endpoint}/evaluation-sessions/${session.id}/run-prompt`,
      body: { config_id: session.configs[0].id, variable_values: { question: "Where is my order?" } },
    });
    await expect(region("Code samples").getByRole("tabpanel")).toHaveText(curl);
  });

  await test.step("saving from the results", async () => {
    await page.getByRole("link", { name: "View Results" }).click();
    await button("Save", region("Configurations")).first().click();
    const form = dialog("Save prompt for usage");
    await expect(form.getByLabel("Prompt name")).toHaveValue("Prompt A - saved");
    await button("Save", form).click();
    const overview = region("Prompt A - saved");
    await expect(overview).toContainText(
      /Temperature0\.7Max tokens512Reasoning effortnoneAverage score90\.0%.*\$0\.\d+.*\d+ ms/,
    );
    await expect(page).toHaveURL(`/saved-prompts?savedPromptId=${await savedId()}`);
    await expect(overview.getByRole("link")).toHaveAttribute("href", `/evaluation-sessions/${session.id}`);
  });

  await test.step("running it, and copying code with the same values", async () => {
    await region("Try it").getByLabel("question").fill(QUESTION);
    await button("Run").click();
    await expect(region("Output")).toContainText(`echo: Kindly: ${QUESTION}`);
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.getByRole("tab", { name: "java" }).click();
    await button("Copy code").click();
    const request = { url: `${endpoint}/prompts/saved/${await savedId()}/run`, body: { question: QUESTION } };
    await expect
      .poll(() => page.evaluate(() => navigator.clipboard.readText()))
      .toBe(writeSamples(request).java);
  });

  await test.step("a call becomes a sample", async () => {
    await region("Recent calls").getByRole("row", { name: "José" }).getByRole("checkbox").check();
    await button("Add to dataset").click();
    const form = dialog("Add 1 call to a dataset");
    await expect(form.getByLabel("Dataset")).toBeVisible();
    await form.getByLabel("Column for the output").fill("expected");
    await button("Add", form).click();
    await expect(page.getByText("Added 1 sample to dataset")).toBeVisible();
    const rows = await rowsOf(user.db.from("dataset_rows").select().eq("dataset_id", task.datasetId));
    expect(rows.map((row) => row.variable_values)).toContainEqual({
      question: QUESTION,
      expected: `echo: Kindly: ${QUESTION}`,
    });
  });

  await test.step("the playground saves the next version, and loads the live one", async () => {
    await playground.open(task.id);
    await button("Save", playground.variant("B")).click();
    const form = dialog("Save Prompt");
    await expect(form.getByLabel("Prompt name")).toHaveValue(/^Prompt B \w+ \d+/);
    await playground.choose(form.getByLabel("Save as"), "Version 2 of Prompt A - saved");
    await form.getByLabel("Make it live").uncheck();
    await button("Save", form).click();
    await expect(page.getByText("Prompt saved successfully")).toBeVisible();
    expect(await callLive()).toBe("echo: Kindly: Hi");

    await button("Add variant").click();
    await button("Save", playground.variant("C")).click();
    await expect(page.getByText("Please add at least one message with content before saving.")).toBeVisible();
    await button("Load", playground.variant("C")).click();
    await page.getByLabel("Search saved prompts").fill("lamp");
    await expect(page.getByText("No prompts found matching your search")).toBeVisible();
    await page.getByLabel("Search saved prompts").fill("kindly");
    await dialog("Load Prompt").getByRole("button", { name: "Prompt A - saved" }).click();
    await expect(playground.message("C")).toHaveText("Kindly: {question}");
    await playground.expectSaved();
  });

  await test.step("going live and rolling back", async () => {
    await page.getByRole("link", { name: "Saved Prompts" }).click();
    await button("Expand row", region("Versions")).first().click();
    await expect(region("Messages").locator("ins")).toHaveText("Briefly");
    await button("Make live").click();
    await expect(region("Prompt A - saved")).toContainText("Not evaluated");
    expect(await callLive()).toBe("echo: Briefly: Hi");
    await button("Roll back").click();
    await expect(page.getByText("Version 1 is live")).toBeVisible();
    expect(await callLive()).toBe("echo: Kindly: Hi");
  });

  await test.step("erasing calls, renaming and deleting", async () => {
    await page.getByRole("switch", { name: "Keep inputs and outputs" }).click();
    await button("Stop and erase").click();
    await expect(region("Recent calls").getByText("Not kept")).toHaveCount(8);
    await button("Rename").click();
    await page.getByLabel("Prompt name").fill("Support reply");
    await page.getByLabel("Prompt name").press("Enter");
    await button("Delete", region("Support reply")).click();
    await button("Delete", dialog("Delete Saved Prompt")).click();
    await expect(page.getByText("No saved prompts yet")).toBeVisible();
    expect(await callApi(user, "GET", "/prompts/saved")).toEqual([]);
  });

  await test.step("the API reference", async () => {
    await page.getByRole("link", { name: "API Reference" }).click();
    await expect(region("Tasks")).toBeVisible();
    await page.getByLabel("Search routes").fill("post saved");
    await expect(region("Tasks")).toBeHidden();
    await page.getByRole("button", { name: "POST /prompts/saved Save a prompt" }).click();
    await expect(region("Body").getByRole("row", { name: "make_live" })).toContainText(
      "booleanDefault: true",
    );
    await expect(region("Answer 200").getByRole("row", { name: /^variables / })).toContainText(
      "array<string>",
    );
  });
});

test("a version that needs another variable goes live only after a warning", async ({
  page,
  user,
  playground,
}) => {
  const task = await createTask(user, {
    prompts: ["Kindly: {question}", "In {tone}: {question}"],
    rows: [{ question: "Why?", tone: "verse" }],
  });
  const first = { prompt_title: "Reply", prompt_content: "Kindly: {question}", task_id: task.id };
  const { id } = await callApi(user, "POST", "/prompts/saved", first);
  const button = (name, scope = page) => scope.getByRole("button", { name, exact: true });
  const dialog = page.getByRole("dialog");
  const statusOf = async (path) => (await user.api("POST", `${path}/run`, { question: "Hi" })).status;
  async function expectToBeAsked(control, path) {
    await control.click();
    await expect(dialog).toContainText("This version needs {tone}");
    await button("Cancel", dialog).click();
    await expect(dialog).toBeHidden();
    expect(await statusOf(path)).toBe(200);
    await control.click();
    await button("Go live anyway").click();
    await expect.poll(() => statusOf(path)).toBe(400);
  }

  await test.step("saving from the playground and from results", async () => {
    const session = await runTask(user, task);
    await playground.open(task.id);
    await button("Save", playground.variant("B")).click();
    await playground.choose(dialog.getByLabel("Save as"), "Version 2 of Reply");
    await expect(dialog.getByRole("alert")).toContainText("This version needs {tone}");
    await button("Save", dialog).click();
    await expect(page.getByText("Prompt saved successfully")).toBeVisible();

    await page.goto(`/test-results/${session.id}?savedPromptId=${id}`);
    await button("Save", page.getByRole("region", { name: "Configurations" }))
      .last()
      .click();
    await expect(dialog.getByRole("alert")).toContainText("This version needs {tone}");
    await button("Save", dialog).click();
    await expect(page.getByRole("region", { name: "Reply", exact: true })).toContainText("1 of 3");
  });

  await test.step("rolling back", async () => {
    await callApi(user, "POST", "/prompts/saved", { ...first, id });
    await page.reload();
    await expectToBeAsked(button("Roll back").first(), `/prompts/saved/${id}`);
  });

  await test.step("a task's deployment", async () => {
    await callApi(user, "PUT", `/tasks/${task.id}`, { selectedVariantId: task.variants[0].id });
    await page.goto(`/tasks/${task.id}`);
    await expectToBeAsked(
      button("Select for Deployment", page.getByRole("article", { name: "Prompt B" })),
      `/tasks/${task.id}`,
    );
  });
});

test("the page shows what is sent, adds only new good calls, and finds a replacement for what is gone", async ({
  page,
  user,
  provider,
  playground,
  stack,
}) => {
  const [gone, other] = [await createTask(user), await createTask(user, { name: "Other task" })];
  const { id } = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Lookup",
    prompt_content: "Find {question}",
    task_id: gone.id,
    use_schema: true,
    output_schema: '{"type":"object","properties":{"order_id":{"type":"string"}}}',
    config: {
      model: "gpt-6-luna",
      functions: [{ name: "find_order", parameters: { type: "object", properties: {} } }],
    },
  });
  provider.script((body) =>
    JSON.stringify(body).includes("Find broken") ? { status: 400, error: { message: "No" } } : undefined,
  );
  for (const question of ["twice", "twice", "broken"])
    await user.api("POST", `/prompts/saved/${id}/run`, { question });
  const region = (name) => page.getByRole("region", { name, exact: true });
  const dialog = page.getByRole("dialog");

  const thinker = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Thinker",
    prompt_content: "Why?",
    config: { model: "gpt-6.2-sol" },
  });
  await callApi(user, "POST", `/prompts/saved/${thinker.id}/run`, { input: "Now" });
  await page.goto(`/saved-prompts?savedPromptId=${thinker.id}`);
  await expect(region("Thinker")).toContainText("TemperatureNot sent to this model");
  expect(provider.requests.at(-1).body).not.toHaveProperty("temperature");

  await page.goto(`/saved-prompts?savedPromptId=${id}`);
  await expect(region("Tools")).toContainText("find_order");
  await expect(region("Response format")).toContainText("order_id");

  await expect(
    region("Recent calls").getByRole("row", { name: "broken" }).getByRole("checkbox"),
  ).toBeDisabled();
  await region("Recent calls").getByRole("checkbox").first().check();
  await page.getByRole("button", { name: "Add to dataset" }).click();
  await expect(dialog.getByLabel("Dataset")).toBeVisible();
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await expect(page.getByText("Added 1 sample to dataset. Left out 1 call")).toBeVisible();

  await callApi(user, "DELETE", `/tasks/${gone.id}`);
  await stack.sql(
    `update saved_prompt_versions set prompt = prompt || '{"provider": "closed", "model": "retired-1"}' where saved_prompt_id = $1`,
    [id],
  );
  await page.reload();
  await page.getByRole("button", { name: "Find a replacement" }).click();
  await expect(dialog).toContainText("No connected provider lists retired-1");
  await playground.choose(dialog.getByLabel("Task"), "Other task");
  await expect(dialog.getByRole("status")).toContainText("Expected cost");
  await dialog.getByRole("button", { name: "Start Comparison" }).click();
  await expect(region("Configurations")).toContainText("gpt-6-luna");
  await expect(region("Configurations")).not.toContainText("retired-1");
  expect(await rowsOf(user.db.from("runs").select("task_id"))).toEqual([{ task_id: other.id }]);
});
