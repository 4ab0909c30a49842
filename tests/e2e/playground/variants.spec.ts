import { createGate } from "../../support/gate.ts";
import { isJudgeCall } from "../../support/model-calls.ts";
import { rowsOf } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

const WEATHER = { type: "object", properties: { city: { type: "string" } } };
const PARAMETERS = '{"type":"object","properties":{"city":{},"id":{"const":9007199254740993}}}';

test("a variant's response format, tools and tool messages are edited and sent", async ({
  allowConsoleError,
  page,
  playground,
  provider,
  user,
}) => {
  const task = await createTask(user, { prompts: ["In JSON: {question}", "In JSON too: {question}"] });
  await rowsOf(user.db.from("tasks").update({ response_format: "json" }).eq("id", task.id));
  await playground.open(task.id);
  const card = playground.variant("A");
  const dialog = page.getByRole("dialog");
  const press = (name: string) => dialog.getByRole("button", { name, exact: true }).click();

  await card.getByRole("button", { name: "Response format" }).click();
  await expect(dialog).toContainText("follows the task's response format: JSON (no schema).");
  await dialog.getByRole("radio", { name: "Formatting (schema)" }).check();
  const schema = dialog.getByRole("textbox", { name: "JSON Schema" });
  for (const [text, verdict] of [
    ["{", /Invalid schema.*position 1/],
    ["[]", 'A response schema needs "type": "object" at its root.'],
    ['{"type":"object","properties":{"a":{"type":"strng"}}}', /Invalid schema.*"type" cannot be "strng"/],
    [JSON.stringify(WEATHER), /strict mode will not apply.*lacks "additionalProperties": false/],
  ]) {
    await schema.fill(text);
    await expect(dialog.getByRole("status")).toContainText(verdict);
  }
  for (const [template, field] of [
    ["Simple Response", "confidence"],
    ["Action-Oriented", "reasoning"],
  ]) {
    await press(template);
    await expect(schema).toContainText(field);
    await expect(dialog.getByRole("status")).toHaveText("Valid schema.");
  }
  await press("Save");
  await expect(dialog.getByText("Saved!")).toBeVisible();
  await press("Save and Close");

  await card.getByRole("button", { name: "Tools" }).click();
  await press("Add Tool");
  await dialog.getByLabel("Name").fill("get weather");
  await dialog.getByRole("textbox", { name: "Parameters" }).fill("[]");
  await press("Apply");
  await expect(dialog).toContainText("A tool's name takes up to 64 letters, digits, _ and -");
  await expect(dialog).toContainText("Enter a JSON object");
  await dialog.getByLabel("Name").fill("get_weather");
  await dialog.getByRole("textbox", { name: "Parameters" }).fill('{"type":"object","$ref":"#/$defs/city"}');
  await press("Apply");
  await expect(dialog).toContainText('"#/$defs/city" is not part of it.');
  await dialog.getByRole("textbox", { name: "Parameters" }).fill(PARAMETERS);
  await press("Apply");

  await card.getByRole("button", { name: "Add Message" }).click();
  await playground.choose(card.getByLabel("Role of message 2"), "assistant");
  await card.getByRole("button", { name: "Add tool call" }).click();
  await dialog.getByRole("textbox", { name: "Arguments" }).fill('{"city":"Oslo"}');
  await press("Apply");
  await expect(dialog).toBeHidden();
  allowConsoleError(/400.*evaluation-sessions/);
  await playground.runAll();
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    'Instance A: the tool call "call_1" has no tool message that answers it.',
  );

  await card.getByRole("button", { name: "Add Message" }).click();
  await page.keyboard.type("Rain");
  await playground.choose(card.getByLabel("Role of message 3"), "tool");
  await playground.expectSaved();
  await page.reload();
  await expect(card).toContainText("Answers get_weather (call_1)");
  await playground.runAll();
  await playground.expectStatus("Completed");

  const sent = provider.requests.map(({ body }) => body).filter((body) => !isJudgeCall(body));
  expect(sent.find(({ tools }) => !tools).response_format).toEqual({ type: "json_object" });
  expect(sent.find(({ tools }) => tools)).toMatchObject({
    response_format: {
      json_schema: { strict: true, schema: { required: ["reasoning", "action", "next_steps"] } },
    },
    tools: [{ function: { name: "get_weather" } }],
    messages: [
      { role: "user" },
      { tool_calls: [{ id: "call_1", function: { name: "get_weather", arguments: '{"city":"Oslo"}' } }] },
      { role: "tool", tool_call_id: "call_1", content: "Rain" },
    ],
  });
  expect(provider.requests.map(({ raw }) => raw).join()).toContain(`"parameters":${PARAMETERS}`);
});

test("typed values are streamed through each variant, whose versions can be compared and restored", async ({
  allowConsoleError,
  page,
  playground,
  provider,
  user,
}) => {
  await playground.open((await createTask(user, { prompts: ["", "Reply: {question}"] })).id);
  const message = playground.message("A");
  const dialog = page.getByRole("dialog");
  const openHistory = () => playground.variant("A").getByRole("button", { name: "History" }).click();
  await openHistory();
  await expect(dialog).toContainText("No versions yet");
  await dialog.getByRole("button", { name: "Close" }).click();

  const typed = 'Tell {audience}: {question} as {"a": 1} \\{literal}';
  await message.pressSequentially(typed);
  await expect(message.locator("[data-variable]")).toHaveText(["{audience}", "{question}"]);
  await expect(message.locator("[data-variable=missing]")).toHaveAttribute(
    "title",
    'The dataset has no column "audience"',
  );

  await page.getByRole("button", { name: "Select Dataset" }).click();
  await dialog.getByRole("button", { name: "Use no dataset" }).click();
  await expect(page.getByText("No dataset selected")).toBeVisible();
  await page.getByLabel("audience", { exact: true }).fill("children");
  await playground.runAll();
  await expect(
    page.getByText("Please provide a value for variable: question or select a dataset."),
  ).toBeVisible();

  const gate = createGate();
  provider.script(() => ({ midStream: gate.opened }));
  await page.getByLabel("question", { exact: true }).fill("<b>why</b>");
  await message.press("ControlOrMeta+Enter");
  const [outputA, outputB] = ["A", "B"].map((label) => page.getByRole("region", { name: `Output ${label}` }));
  await expect(outputA).toContainText("echo");
  await expect(outputB).toContainText("echo");
  await expect(outputA).not.toContainText("literal");
  gate.open();
  await expect(outputA).toContainText('echo: Tell children: <b>why</b> as {"a": 1} {literal}');
  await expect(outputA.getByTitle("Cost")).toBeVisible();
  await expect(outputB.getByTitle("Cost")).toHaveText(/^\$0\.0+[1-9]/);
  await expect(outputB.getByTitle("Latency")).toHaveText(/\d ms$/);

  allowConsoleError(/502.*run-prompt/);
  provider.script(({ messages }) =>
    messages[0].content.startsWith("Reply")
      ? { status: 400, error: { message: "No such thing" } }
      : undefined,
  );
  await playground.runAll();
  await expect(outputB).toContainText(/Error running prompt: .*No such thing/);
  await expect(outputA.getByTitle("Cost")).toBeVisible();

  await message.fill(typed.replace("Tell", "Show"));
  await openHistory();
  await expect(dialog.getByRole("listitem")).toHaveText([/Version 1/]);
  await expect(dialog.getByRole("deletion")).toHaveText("Tell");
  await expect(dialog.getByRole("insertion")).toHaveText("Show");
  await dialog.getByRole("button", { name: "Restore version 1" }).click();
  await expect(page.getByText("Restored version 1")).toBeVisible();
  await page.reload();
  await expect(message).toHaveText(typed);
  await expect(page.getByLabel("audience", { exact: true })).toHaveValue("children");
  await openHistory();
  await expect(dialog.getByRole("deletion")).toHaveText("Show");
  await dialog.getByRole("button", { name: "Version 1 Just now" }).click();
  await expect(dialog).toContainText("Same as the current prompt");
});

test("/editor opens the last selected prompt, among the four that are shown", async ({
  page,
  playground,
  user,
}) => {
  await page.goto("/editor");
  await expect(
    page.getByText("No tasks or prompts found. Please create a task and prompt first."),
  ).toBeVisible();
  await expect(page).toHaveURL("/tasks");

  const many = await createTask(user, { prompts: [..."abcdef"].map((letter) => `${letter} {question}`) });
  const latest = await createTask(user);
  await page.goto("/editor");
  await expect(page).toHaveURL(`/playground/${latest.id}`);

  const shown = page.getByRole("textbox", { name: "Message 1" });
  await page.goto(`/editor/${many.id}/${many.variants[5].id}`);
  await expect(shown).toHaveText([/^a/, /^b/, /^c/, /^f/]);
  await page.goto("/editor");
  await expect(playground.message("F")).toBeFocused();

  await page.getByRole("button", { name: "4 of 6 prompts" }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("checkbox", { name: "Prompt 5" }).check();
  await expect(dialog).toContainText("Choose 1 to 4 prompts.");
  await dialog.getByRole("checkbox", { name: "Prompt 2" }).uncheck();
  await dialog.getByRole("button", { name: "Show" }).click();
  await expect(dialog).toBeHidden();
  await playground.open(many.id);
  await expect(shown).toHaveText([/^a/, /^c/, /^e/, /^f/]);
  await playground.runAll();
  await playground.expectStatus("Completed");
  const prompts = await rowsOf(user.db.from("run_prompts").select("label").order("position"));
  expect(prompts.map(({ label }) => label)).toEqual(["A", "C", "E", "F"]);

  // An open playground would go on asking about the deleted task.
  await page.goto("/tasks");
  await rowsOf(user.db.from("tasks").delete().eq("id", many.id));
  await page.goto("/editor");
  await expect(page).toHaveURL(`/playground/${latest.id}`);
});
