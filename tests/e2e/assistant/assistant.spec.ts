import { answering, helperCalls, helperOf } from "../../support/assistant.ts";
import { verdict } from "../../support/model-calls.ts";
import { rowsOf } from "../../support/requests.ts";
import { createTask, runTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

const TICKETS = [
  "I was charged twice for the March invoice and nobody has answered my first two emails about it.",
  "The export button does nothing in Safari.",
  "Can I move my plan to yearly billing?",
  "Your app deleted my draft again. Wonderful.",
  "hi pasword reset mail never comes",
];
const tickets = (from, to) => TICKETS.slice(from, to).map((ticket) => ({ ticket }));
const REPLIES = {
  alternative_prompt: {
    approach: "It now gives an order of steps.",
    system: "Name the problem, then the fix.",
    user: "Ticket: {ticket}",
  },
  refined_prompt: {
    reply: "I added a limit of two sentences.",
    system: "Name the problem, then the fix. Use two sentences.",
    user: "Ticket: {ticket}",
  },
  rewritten_prompt: {
    diagnosis: "The replies never said what happens next.",
    system: "End with the next step.",
    user: "Reply to this ticket: {ticket}",
  },
  samples: {
    typical: tickets(0, 3),
    hard: tickets(3, 5),
    reply: "Billing and bugs, with one sarcastic ticket.",
  },
};

test("the assistant writes a prompt, samples, goals and a schema, then improves the prompt from its failures", async ({
  page,
  user,
  provider,
  playground,
  allowConsoleError,
}) => {
  let refusing = false;
  provider.script((body) => {
    const helper = helperOf(body);
    if (helper === "verdict")
      return verdict(JSON.stringify(body).includes("End with the next step") ? 1 : 0.25);
    if (refusing) return { refusal: "Not today." };
    return REPLIES[helper] && answering(REPLIES[helper]);
  });
  const task = await createTask(user, { prompts: ["Reply to this ticket: {ticket}"], rows: [] });
  const button = (name, scope = page) => scope.getByRole("button", { name, exact: true });
  const drawer = page.getByRole("dialog");
  await playground.open(task.id);

  await test.step("a prompt is refined in a chat that outlives a failure", async () => {
    await button("Generate with AI").click();
    await button("Generate", drawer).click();
    await expect(drawer.getByRole("log")).toContainText("It now gives an order of steps.");
    refusing = true;
    allowConsoleError(/502.*generate_prompt/);
    await drawer.getByLabel("Refinement").fill("Make it shorter");
    await page.keyboard.press("Enter");
    await expect(drawer.getByRole("log")).toContainText(
      "Sorry, I had trouble refining that prompt. Please try again. The model refused: Not today.",
    );
    refusing = false;
    await button("Refine", drawer).click();
    const generated = drawer.getByRole("region", { name: "Generated prompt" });
    await expect(generated).toContainText("Use two sentences.");
    await page.reload();
    await button("Generate with AI").click();
    await expect(generated).toContainText("Use two sentences.");
    await button("Add as New Variant").click();
    await expect(page.getByText("Added AI-generated prompt as new variant")).toBeVisible();
    await expect(playground.message("B")).toHaveText(REPLIES.refined_prompt.system);
  });

  await test.step("samples are refined, thinned out and added", async () => {
    await button("Generate Data").click();
    await drawer.getByLabel("Number of samples").fill("5");
    await button("Generate", drawer).click();
    await drawer.getByLabel("Refinement").fill("More anger");
    await button("Refine", drawer).click();
    await expect(drawer.getByRole("log").getByText(REPLIES.samples.reply)).toHaveCount(2);
    expect(helperCalls(provider, "samples")[1].messages[1].content).toMatch(/More anger[^]*Safari/);
    await expect(drawer.getByRole("row").filter({ hasText: "Hard" })).toHaveCount(2);
    await button("Leave out sample 2").click();
    await button("Add 4 samples to dataset").click();
    await expect(page.getByText("Added 4 samples to dataset")).toBeVisible();
    const rows = await rowsOf(user.db.from("dataset_rows").select().order("position"));
    expect(rows).toMatchObject(
      TICKETS.toSpliced(1, 1).map((ticket) => ({ variable_values: { ticket }, generated: true })),
    );
  });

  await test.step("goals are added, and a schema lands in the editor", async () => {
    await playground.openTab("Evaluators");
    await button("Generate Goals").click();
    await expect(page.getByText("Added 2 KPIs")).toBeVisible();
    await playground.variant("A").getByRole("button", { name: "Response format" }).click();
    await drawer.getByText("Formatting (schema)").click();
    await button("Generate with AI", drawer).click();
    await expect(drawer.getByRole("textbox", { name: "JSON Schema" })).toContainText('"description"');
  });

  await test.step("an alternative joins the evaluation", async () => {
    await page.goto(`/evaluation?task=${task.id}`);
    await button("Generate Alternative Prompt").click();
    await expect(page.getByText("Alternative prompt generated and added!")).toBeVisible();
    await expect(page.getByRole("checkbox").nth(2)).toBeChecked();
  });

  await test.step("a rewrite is accepted after its verdict, also across a reload", async () => {
    const run = await runTask(user, task, { config: { models: ["gpt-4.1-mini"], temperatures: [0.2] } });
    const variants = () =>
      rowsOf(user.db.from("variants").select().eq("task_id", task.id).order("created_at"));
    const tested = { model: "gpt-4.1-mini", parameters: { temperature: 0.2 } };
    await page.goto(`/test-results/${run.id}?tab=improve`);
    await expect(page.getByText(/That takes \d+ calls for about \$/)).toBeVisible();
    await button("Improve from failures").click();
    await expect(page.getByRole("region", { name: "Rewrite" }).getByRole("insertion")).toContainText([
      "End with the next step.",
    ]);
    await page.reload();
    const outcome = page.getByRole("region", { name: "Test on held-out samples" });
    await expect(outcome).toContainText("Tested on 2 held-out samples");
    await expect(outcome.getByRole("region", { name: "Verdict" })).toContainText(
      "Rewrite leads Original by 75.0 points",
    );
    await button("Replace Prompt A").click();
    await expect(playground.message("A")).toHaveText("End with the next step.");
    expect((await variants())[0]).toMatchObject(tested);

    const edit = { messages: [{ role: "user", content: "A later edit: {ticket}" }] };
    await rowsOf(user.db.from("variants").update(edit).eq("id", task.variants[0].id));
    await page.goto(`/test-results/${run.id}?tab=improve`);
    await button("Try another rewrite").click();
    await expect(page.getByRole("tab", { name: "Rewrite 2" })).toHaveAttribute("aria-selected", "true");
    await page.getByRole("tab", { name: "Rewrite 1" }).click();
    await expect(page.getByRole("tab", { name: "Rewrite 1" })).toHaveAttribute("aria-selected", "true");
    await button("Replace Prompt A").click();
    await expect(page.getByText("Prompt A has changed since this session")).toBeVisible();
    await button("Cancel", page.getByRole("tooltip")).click();
    await button("Add as New Variant").click();
    await expect(page).toHaveURL(`/playground/${task.id}`);
    const after = await variants();
    expect([after[0], after.at(-1)]).toMatchObject([edit, tested]);
  });
});

test("each variant has its own draft, a rename holds, and a prefilled reply stays last", async ({
  page,
  user,
  provider,
  playground,
}) => {
  const prefilled = [
    { role: "user", content: "Sort {ticket}" },
    { role: "assistant", content: "Label:" },
  ];
  const task = await createTask(user, { prompts: ["Reply to {ticket}", { messages: prefilled }], rows: [] });
  const drawer = page.getByRole("dialog");
  const result = drawer.getByRole("region", { name: "Generated prompt" });
  const choose = (name) => playground.choose(drawer.getByLabel("Prompt to work on"), name);
  async function ask(wish, written) {
    provider.script(() => answering({ reply: "Done as asked.", system: "", user: written }));
    await drawer.getByLabel("Description").fill(wish);
    await drawer.getByRole("button", { name: "Generate", exact: true }).click();
    await expect(result).toContainText(written);
  }
  await playground.open(task.id);
  await page.getByRole("button", { name: "Generate with AI", exact: true }).click();
  await ask("Be warmer", "Reply warmly to {ticket}");

  await choose("Prompt B");
  await expect(result).toBeHidden();
  await ask("Rename {ticket} to {message}", "Sort {message}");
  expect(helperCalls(provider, "refined_prompt").at(-1).messages[1].content).not.toMatch(/warm/);
  await expect(drawer.getByRole("log")).toContainText("now reads {message} in place of {ticket}");
  await choose("Prompt A");
  await expect(result).toContainText("Reply warmly");
  await choose("Prompt B");
  await drawer.getByRole("button", { name: "Replace Prompt B" }).click();

  await expect(playground.message("B")).toHaveText("Sort {message}");
  await expect(playground.message("B", 2)).toHaveText("Label:");
  await expect(playground.message("B", 3)).toBeHidden();
  await expect(playground.message("A")).toHaveText("Reply to {ticket}");
});
