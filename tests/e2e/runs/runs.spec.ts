import { createGate } from "../../support/gate.ts";
import { isJudgeCall, verdict } from "../../support/model-calls.ts";
import { createTask, finishedRun, runTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";
import { Playground } from "../support/playground.ts";

function questions(count: number) {
  return Array.from({ length: count }, (_, index) => ({ question: `question ${index + 1}.` }));
}

function numberIn(body): number {
  return Number(/question (\d+)\./.exec(JSON.stringify(body.messages))[1]);
}

test("a run goes on without its tab, and is all there after a restart", async ({
  context,
  page,
  playground,
  provider,
  stack,
  user,
}) => {
  const gate = createGate();
  provider.script(async (body) => {
    await gate.opened;
    return isJudgeCall(body) ? verdict(0.8, "Kept.") : undefined;
  });
  const task = await createTask(user, { rows: questions(25) });
  await playground.open(task.id);
  await playground.runAll();
  await playground.expectStatus("In progress");
  await expect(playground.result(1, "A")).toHaveText("Current run in progress");
  await expect(page.getByText("0 of 50 calls")).toBeVisible();

  const address = new URL(page.url());
  await page.close();
  gate.open();
  expect(await finishedRun(user, address.searchParams.get("sessionId"))).toMatchObject({
    status: "completed",
  });
  await stack.restart();

  const reopened = new Playground(await context.newPage());
  await reopened.open(task.id, address.search);
  await expect(reopened.message("A")).toHaveText("Answer: {question}");
  await expect(reopened.averages("A")).toContainText("80.0%25 of 25 scored");
  await reopened.page.getByRole("button", { name: "Next Page" }).click();
  await expect(reopened.result(25, "A")).toContainText("echo: Answer: question 25.80.0%Kept.");
  expect(provider.requests).toHaveLength(50);
});

test("a missing column is marked, and refused by name before any call", async ({
  allowConsoleError,
  page,
  playground,
  provider,
  user,
}) => {
  allowConsoleError(/400.*evaluation-sessions$/);
  const task = await createTask(user, {
    prompts: ["Rewrite {text} for {audience}"],
    rows: [{ text: "Hello" }],
  });
  await playground.open(task.id);
  await expect(page.getByRole("columnheader", { name: "audience" })).toContainText(
    "Missing from this dataset",
  );

  await playground.runAll();
  await expect(page.getByRole("alert")).toContainText('The dataset has no column "audience"');
  expect(provider.requests).toEqual([]);

  // No pause between typing and running: the run has to save the cell first.
  await playground.sampleCell("audience", 1).fill("children");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(playground.result(1, "A")).toContainText("echo: Rewrite Hello for children");
  await playground.expectStatus("Completed");
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a run needs a message in every variant, and samples", async ({
  allowConsoleError,
  page,
  playground,
  provider,
  user,
}) => {
  allowConsoleError(/400.*evaluation-sessions$/);
  await playground.open((await createTask(user, { prompts: ["Answer: {question}", " "], rows: [] })).id);
  await playground.runAll();
  await expect(page.getByRole("alert")).toHaveText(
    "Instance B: select a model and provide at least one message.",
  );

  await playground.message("B").fill("Reply: {question}");
  await playground.runAll();
  await expect(page.getByRole("alert")).toContainText(
    "No samples with variable values found in dataset. Please add samples first.",
  );
  await playground.openTab("Evaluation Sessions");
  await expect(page.getByText("No sessions found")).toBeVisible();
  expect(provider.requests).toEqual([]);
});

test("judge errors are left out of the mean, and can be retried alone", async ({
  page,
  playground,
  provider,
  user,
}) => {
  const scores = [0.6, 0.8, 7, -1, 4e30];
  provider.script((body) => (isJudgeCall(body) ? verdict(scores[numberIn(body) - 1]) : undefined));
  await playground.open((await createTask(user, { rows: questions(5) })).id);
  await playground.runAll();
  await playground.expectStatus("Completed");

  await expect(playground.averages("A")).toContainText("70.0%2 of 5 scored(0.0 to 100.0%)3 errors");
  await expect(playground.result(3, "A")).toContainText(/Judge error.*7/);
  await expect(playground.result(3, "A").locator("[data-tone]")).toHaveCount(0);

  provider.reset();
  provider.script(() => verdict(1));
  await page.getByRole("button", { name: "Retry failed" }).click();
  await expect(playground.averages("A")).toContainText("88.0%5 of 5 scored");
  expect(provider.requests.map(({ body }) => isJudgeCall(body))).toEqual([true, true, true]);
});

test("failed, cut-off and long outputs, and thinking, each say what they are", async ({
  playground,
  provider,
  user,
}) => {
  const replies = [
    { status: 400, error: { message: "This input is too long." } },
    { content: "Half a sen", finishReason: "length" },
    { content: `${"word ".repeat(60)}THE END` },
    { content: "<think>Maybe 12? No, <b>two more</b>.</think>\n14" },
  ];
  provider.script((body) => (isJudgeCall(body) ? verdict(0.5) : replies[numberIn(body) - 1]));
  const task = await createTask(user, { rows: questions(4) });
  await runTask(user, task);
  await playground.open(task.id, "?tab=evaluation");

  await expect(playground.result(1, "A")).toContainText(/^Error.*This input is too long\./);
  await expect(playground.result(2, "A")).toContainText("Half a senCut off at the token limit.");
  await expect(playground.averages("A")).toContainText("1 cut off");
  await expect(playground.result(3, "A")).not.toContainText("THE END");
  await playground.result(3, "A").getByRole("button", { name: "Show more" }).click();
  await expect(playground.result(3, "A")).toContainText("THE END");

  const thinking = playground.result(4, "A").getByText("Maybe 12? No, <b>two more</b>.", { exact: true });
  await expect(playground.result(4, "A").getByText("14", { exact: true })).toBeVisible();
  await expect(thinking).toBeHidden();
  await playground.result(4, "A").getByText("Thinking").click();
  await expect(thinking).toBeVisible();
});

test("a paused run gives its reason, and can be resumed and cancelled", async ({
  page,
  playground,
  provider,
  user,
}) => {
  const error = {
    message: "You exceeded your current quota.",
    type: "insufficient_quota",
    code: "insufficient_quota",
  };
  provider.script(() => ({ status: 429, error }));
  await playground.open((await createTask(user, { rows: questions(2) })).id);
  await playground.runAll();
  await playground.expectStatus("Paused");
  await expect(page.getByRole("alert")).toContainText("quota");

  const gate = createGate();
  provider.script(async (body) => {
    await gate.opened;
    return isJudgeCall(body) ? verdict(1) : undefined;
  });
  await page.getByRole("button", { name: "Resume" }).click();
  await playground.expectStatus("In progress");
  await page.getByRole("button", { name: "Cancel" }).click();
  await playground.expectStatus("Cancelled");

  gate.open();
  await page.getByRole("button", { name: "Resume" }).click();
  await playground.expectStatus("Completed");
  await expect(playground.averages("A")).toContainText("100.0%2 of 2 scored");
});

test("the latest session is shown, and an earlier one can be chosen", async ({
  page,
  playground,
  provider,
  user,
}) => {
  const task = await createTask(user);
  provider.script((body) => (isJudgeCall(body) ? verdict(0.25) : undefined));
  const first = await runTask(user, task, { name: "First try" });
  provider.script((body) => (isJudgeCall(body) ? verdict(0.75) : undefined));
  await runTask(user, task, { name: "Second try" });

  await playground.open(task.id, "?tab=evaluation");
  await expect(playground.averages("A")).toContainText("75.0%");
  await page.getByRole("button", { name: "Select an Evaluation Session" }).click();
  await page.getByRole("button", { name: "First try" }).click();
  await expect(playground.averages("A")).toContainText("25.0%");
  await expect(page).toHaveURL(`/playground/${task.id}?tab=evaluation&sessionId=${first.id}`);

  await playground.open(task.id, "?tab=evaluation&sessionId=nonsense");
  await expect(page.getByText("Session not found")).toBeVisible();
});
