import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { runAssay } from "../support/command.ts";
import { isJudgeCall } from "../support/model-calls.ts";
import { callApi } from "../support/requests.ts";
import { finishedRun } from "../support/runs.ts";
import { createSortingTask, PROMPTS, ROWS, ROWS_CSV } from "./support/banking.ts";
import { expect, test } from "./support/fixtures.ts";

const RUN_SECONDS = 90 * 60;

/** How well a model does is its own affair. Gives the number of verdicts that the judge failed to give. */
async function checkRun(user, id, calls) {
  const { status, results, configs } = await finishedRun(user, id);
  expect(status).toBe("completed");
  expect(results.map(({ error }) => error)).toEqual(Array(2 * ROWS.length).fill(null));
  expect(calls.filter((call) => call.status !== 200)).toEqual([]);
  const judged = calls.map(({ body }) => body).filter(isJudgeCall);
  expect(calls.length - judged.length).toBe(results.length);
  expect(new Set(judged.map((body) => body.response_format.type))).toEqual(new Set(["json_schema"]));

  const { data: evaluators } = await user.db.from("run_evaluators").select("id, type").eq("run_id", id);
  const scoresOf = (type) => {
    const evaluator = evaluators.find((one) => one.type === type);
    return results.map(({ scores }) => scores.find(({ evaluator_id }) => evaluator_id === evaluator.id));
  };
  const isRight = ({ output }, index) =>
    output.trim().toLowerCase() === ROWS[Math.floor(index / 2)].category.toLowerCase();
  expect(scoresOf("exact").map(({ score }) => score)).toEqual(results.map(isRight).map(Number));

  const failures = scoresOf("judge").flatMap(({ error }) => error ?? []);
  for (const failure of failures) expect(failure).toMatch(/^The judge/);
  expect(failures.length).toBeLessThan(results.length / 2);
  // A local model has no price, and that is not a price of zero.
  expect(new Set(results.map(({ cost }) => cost))).toEqual(new Set([null]));
  const right = configs.map((_, column) =>
    results.filter((one, at) => at % 2 === column && isRight(one, at)),
  );
  console.log(`Right of ${ROWS.length}: ${right.map(({ length }) => length).join(" and ")}.`);
  console.log(`Verdicts that could not be read: ${failures.length}`, [...new Set(failures)]);
  return failures.length;
}

test("in the browser, Banking77 is imported and two prompts are run to a verdict", async ({
  page,
  playground,
  user,
  calls,
}, testInfo) => {
  const task = await createSortingTask(user, PROMPTS);
  const button = (name) => page.getByRole("button", { name, exact: true });
  await playground.open(task.id);
  await button("Import").click();
  const file = { name: "banking77.csv", mimeType: "text/csv", buffer: Buffer.from(ROWS_CSV) };
  await page.locator("input[type=file]").setInputFiles(file);
  await button(`Import ${ROWS.length} samples`).click();
  await expect(page.getByText(`Added ${ROWS.length} samples to dataset`)).toBeVisible();

  await playground.runAll();
  const status = page.getByRole("tabpanel").getByRole("status").first();
  await expect(status).toContainText(/Completed|Paused|Failed/, { timeout: RUN_SECONDS * 1000 });
  const { data: run } = await user.db.from("runs").select("id").single();
  await checkRun(user, run.id, calls);

  await page.goto(`/evaluation-sessions/${run.id}`);
  const verdict = page.getByRole("region", { name: "Verdict" });
  await expect(verdict).toContainText(/\d points/);
  await expect(verdict).not.toContainText("Provisional");
  console.log(await verdict.innerText());
  await page.screenshot({ path: testInfo.outputPath("verdict.png"), fullPage: true });
});

test("assay eval runs a prompt file against a baseline, to a verdict", async ({
  stack,
  user,
  calls,
}, testInfo) => {
  const task = await createSortingTask(user, PROMPTS.slice(0, 1));
  const cwd = testInfo.outputDir;
  await mkdir(cwd, { recursive: true });
  await writeFile(join(cwd, "banking77.csv"), ROWS_CSV);
  await writeFile(join(cwd, "examples.json"), JSON.stringify(PROMPTS[1].messages));
  const { bearer_token: token } = await callApi(user, "GET", "/api-keys/platform");

  const { code, stdout, stderr } = await runAssay(
    [
      ...["eval", "--task", task.id, "--dataset", "banking77.csv", "--prompt", "examples.json"],
      ...["--baseline", "A", "--json", "report.json", "--timeout", String(RUN_SECONDS)],
    ],
    { cwd, env: { ASSAY_URL: stack.url, ASSAY_TOKEN: token } },
  );
  console.log(stdout || stderr);
  expect(stdout).toContain("used a model with no known price");
  const { outcome, session, summary } = JSON.parse(await readFile(join(cwd, "report.json"), "utf8"));
  const unreadVerdicts = await checkRun(user, session.id, calls);
  expect(summary.baseline.comparisons[0].rows).toBeGreaterThanOrEqual(ROWS.length - unreadVerdicts);
  expect(code).toBe({ passed: 0, failed: 1, unknown: 2 }[outcome]);
  if (unreadVerdicts === 0) expect(outcome).not.toBe("unknown");
});
