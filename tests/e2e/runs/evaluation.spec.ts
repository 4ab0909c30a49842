import { readFile } from "node:fs/promises";
import { parse } from "csv-parse/sync";
import { isJudgeCall, verdict } from "../../support/model-calls.ts";
import { rowsOf } from "../../support/requests.ts";
import { createTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

const QUESTIONS = [
  "Where is my order?",
  "Can I return a lamp that I bought more than thirty days ago?",
  "=1+1",
];

/** The brief prompt fails on returns. */
function reply(body) {
  const sent = JSON.stringify(body.messages);
  if (isJudgeCall(body))
    return /Briefly.*return a lamp/.test(sent) ? verdict(0.2, "Too curt.") : verdict(0.9);
  return { content: `Reply to "${body.messages.at(-1).content}"`, usage: { prompt: 40, completion: 20 } };
}

test("a session is estimated, capped, run, studied, scored again and deleted", async ({
  page,
  user,
  provider,
  playground,
  allowConsoleError,
}) => {
  provider.script(reply);
  const task = await createTask(user, {
    prompts: ["Briefly: {question}", "Kindly: {question}"],
    rows: QUESTIONS.map((question) => ({ question })),
  });
  const button = (name) => page.getByRole("button", { name, exact: true });

  await test.step("the form", async () => {
    await playground.open(task.id);
    await expect(page.getByRole("button", { name: /12 calls · about \$/ })).toBeVisible();
    await page.getByRole("link", { name: "Evaluations" }).click();
    await expect(page).toHaveURL(`/evaluation?task=${task.id}`);
    await expect(page.getByLabel("Name")).toHaveValue("Evaluation for Support replies");

    await page.getByLabel("Remove temperature 0.7").click();
    await button("Create Evaluation Session").click();
    await expect(page.getByText("At least one temperature is required.")).toBeVisible();
    for (const temperature of ["1", "1", "0,5"]) {
      await page.getByLabel("Temperatures").fill(temperature);
      await page.getByLabel("Temperatures").press("Enter");
    }
    await button("Create Evaluation Session").click();
    await expect(page.getByText("Enter one number from 0 to 2")).toBeVisible();
    // This one counts without Enter.
    await page.getByLabel("Temperatures").fill("0");
    await page.getByLabel("Cost cap").fill("0.0001");
    const estimate = page.getByRole("region", { name: "Estimate" });
    await expect(estimate).toContainText(/24 calls · about \$.*At most \$.*will probably pause/);
    await button("Create Evaluation Session").click();
  });

  const card = page.getByRole("article", { name: "Evaluation for Support replies" });
  await test.step("the list", async () => {
    await expect(card.getByRole("status")).toHaveText("Pending");
    await card.getByRole("button", { name: "Details" }).click();
    await expect(card).toContainText("Temperatures0, 1");
    expect(provider.requests).toEqual([]);
    allowConsoleError(/400 .*\/start$/);
    await card.getByRole("button", { name: "Start" }).click();
    const dialog = page.getByRole("dialog", { name: "Raise the cost cap" });
    // Enough for the worst case of an answer, but not for that of its judge.
    await dialog.getByLabel("Cost cap").fill("0.0005");
    await dialog.getByRole("button", { name: "Start" }).click();
    await expect(card.getByRole("status")).toHaveText("Paused");
    await card.getByRole("button", { name: "Resume" }).click();
    await dialog.getByLabel("Cost cap").fill("1");
    await dialog.getByRole("button", { name: "Resume" }).click();
    await expect(card.getByRole("status")).toHaveText("Completed", { timeout: 60_000 });
    await card.getByRole("link", { name: "View Results" }).click();
  });

  const configs = page.getByRole("region", { name: "Configurations" }).locator("tr[data-row-key]");
  const samples = page.getByRole("table", { name: "Samples" }).locator("tbody tr");
  await test.step("the results", async () => {
    await expect(configs).toContainText([
      /Briefly.*66\.7%3 of 3 scored/,
      /Briefly/,
      /Kindly.*90\.0%.*Selected/,
      /Kindly/,
    ]);
    await configs.first().getByRole("button", { name: "View" }).click();
    await expect(samples.nth(1)).toContainText(/Can I return a lamp that I bought more t….*20\.0%/);
    await page.getByTitle("A score is below").click();
    await expect(samples).toHaveCount(1);

    await samples.getByRole("button", { name: "Details" }).click();
    const details = page.getByRole("dialog", { name: "Sample 2 details" });
    await expect(details.getByRole("tabpanel")).toContainText(/Below threshold.*Too curt\./);
    await details.getByRole("tab", { name: "Prompt & Output" }).click();
    await expect(details.getByRole("region", { name: "Prompt" })).toContainText(`Briefly: ${QUESTIONS[1]}`);
    await expect(details.getByRole("region", { name: "Parameters sent" })).toContainText("temperature 0");
    await details.getByRole("tab", { name: "Overview" }).click();
    await details.getByRole("textbox", { name: "Comments" }).fill("Should name the policy.");
    await page.keyboard.press("Escape");
    await expect(samples.getByLabel("Has comments")).toBeVisible();

    await page.getByTitle("passes a KPI that another fails").click();
    await expect(page.getByRole("table", { name: "Results" }).locator("tbody tr")).toContainText([
      /Briefly.*Kindly/,
    ]);
    await page.getByLabel("Side by side").uncheck();
    await page.getByRole("searchbox").fill("no such words");
    await page.keyboard.press("Enter");
    await expect(page.getByText("No samples match")).toBeVisible();
  });

  await test.step("new values", async () => {
    await button("Manually Evaluate a Sample").click();
    await button("Evaluate").click();
    await expect(page.getByText("This variable is required")).toBeVisible();
    await page.getByRole("dialog").getByLabel("question").fill("Do you ship abroad?");
    await button("Evaluate").click();
    await expect(samples.nth(3)).toContainText(/Briefly: Do you ship abroad\?.*90\.0%/, { timeout: 60_000 });
    await expect(configs.first()).toContainText("72.5%4 of 4 scored");

    await page.getByRole("tab", { name: "Run Prompt" }).click();
    await page.getByRole("textbox", { name: "question" }).fill("Is it in stock?");
    await button("Run").click();
    await expect(page.getByRole("region", { name: "Output" })).toContainText(
      /Reply to "Briefly: Is it in stock\?".*60 tokens/,
    );
  });

  await test.step("scoring again and exporting", async () => {
    const callsBefore = provider.requests.length;
    const check = { name: "Kind", goal: "", type: "contains", options: { text: "Kindly" } };
    await rowsOf(user.db.from("evaluators").insert({ task_id: task.id, position: 1, ...check }));
    await button("Re-score").click();
    await button("Score again").click();
    await expect(configs.nth(2)).toContainText(/95\.0%4 of 4.*90\.0%.*100\.0%/, { timeout: 60_000 });
    expect(provider.requests).toHaveLength(callsBefore);

    await button("Export All").click();
    const saved = page.waitForEvent("download");
    await page.getByRole("menuitem", { name: "CSV" }).click();
    const lines = parse(await readFile(await (await saved).path()), { columns: true, bom: true });
    expect(lines).toHaveLength(16);
    expect(lines[4]).toMatchObject({
      question: QUESTIONS[1],
      "Quality score": "0.2",
      "Kind score": "0",
      comments: "Should name the policy.",
    });
  });

  await test.step("deleting", async () => {
    const sessionId = new URL(page.url()).pathname.split("/").at(-1);
    await page.getByRole("link", { name: "Evaluations" }).click();
    await card.getByRole("button", { name: "Delete" }).click();
    await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
    await expect(page.getByText("No sessions found")).toBeVisible();
    await page.goto(`/evaluation-sessions/${sessionId}`);
    await expect(page.getByText("Session not found")).toBeVisible();
  });
});
