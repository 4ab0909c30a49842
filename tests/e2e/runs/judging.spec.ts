import { answering, helperOf } from "../../support/assistant.ts";
import {
  isJudgeCall,
  isPairwiseCall,
  judgedSection,
  preferring,
  verdict,
} from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, numberedRows, runTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

const PROMPTS = ["Answer {question}", "Answer kindly {question}"];

test("a head-to-head judge is set up, decides the verdict, opens its rows and is graded", async ({
  page,
  playground,
  provider,
  user,
}) => {
  provider.script((body) => (isPairwiseCall(body) ? preferring("kindly", body) : undefined));
  const task = await createTask(user, { prompts: PROMPTS, rows: numberedRows(8) });
  await page.goto(`/playground/${task.id}`);
  await page.getByRole("tab", { name: "Evaluators" }).click();
  await page.getByRole("listitem", { name: "Quality" }).getByRole("button", { name: "Edit" }).click();
  await playground.choose(page.getByRole("combobox", { name: "Type" }), "Head to head");
  await page.getByRole("dialog").getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Two model calls for each pair")).toBeVisible();

  const run = await runTask(user, task);
  await page.goto(`/test-results/${run.id}`);
  const banner = page.getByRole("region", { name: "Verdict" });
  await expect(banner).toContainText(/^B beats A head to head: it won 8.*Next: .*Grade 8 pairs/);
  await page.getByRole("button", { name: "Won: 8" }).click();
  await expect(page.getByRole("listitem", { name: "Sample 1" })).toContainText(
    /Judge, with A firstB is better.*Judge, with B firstB is better/,
  );
  await page.getByRole("button", { name: "Close" }).click();

  await page.getByRole("button", { name: "Grade pairs" }).click();
  const isFirst = (await page.getByRole("group", { name: "First output" }).innerText()).includes("kindly");
  await page.keyboard.press(isFirst ? "f" : "s");
  await expect(page.getByText("1 graded now")).toBeVisible();
  await page.getByRole("button", { name: "Close" }).click();
  await expect(page.getByRole("group", { name: "Quality" })).toContainText(
    /1 won, 0 lost, 0 tied.*agrees with 1 of 1 grade/,
  );
});

test("the verdict points to a slice that fell, grades correct the judge, and its rubric is improved", async ({
  page,
  provider,
  user,
}) => {
  provider.script((body) => {
    if (helperOf(body) === "rubric")
      return answering({ diagnosis: "It is too kind.", instructions: "Fail everything." });
    if (!isJudgeCall(body)) return undefined;
    const output = judgedSection(body, "output");
    const isGood = output.includes("kindly") === Number(/q(\d+)/.exec(output)[1]) < 30;
    return verdict(Number(isGood && !JSON.stringify(body).includes("Fail everything")));
  });
  const rows = numberedRows(40).map((row, index) => ({ ...row, language: index < 30 ? "en" : "de" }));
  const task = await createTask(user, { prompts: PROMPTS, rows });
  const run = await runTask(user, task);
  await page.goto(`/test-results/${run.id}`);
  const banner = page.getByRole("region", { name: "Verdict" });
  await expect(banner).toContainText(
    /^B beats A.*where language is “de” it is worse.*Next: .*Grade 20 outputs/,
  );
  await banner.getByRole("link", { name: "See the slices" }).click();
  await page
    .getByRole("row", { name: /“de”.*Worse/ })
    .getByRole("button", { name: "10 samples" })
    .click();
  await expect(page.getByRole("listitem", { name: "Sample 31" })).toContainText(/A · 100.0%.*B · 0.0%/);
  await page.getByRole("button", { name: "Close" }).click();

  const path = `/evaluation-sessions/${run.id}`;
  for (const { result_id } of await callApi(user, "GET", `${path}/grading-queue?limit=60`))
    await callApi(user, "POST", `${path}/grades`, { evaluator: "Quality", result_id, pass: false });
  await page.goto(`/test-results/${run.id}?tab=judge`);
  await expect(page.getByRole("group", { name: "Corrected scores" })).toContainText(
    /B: The judge says 75.0%. Corrected by \d+ grades: 0.0%/,
  );
  await page.getByRole("button", { name: "Improve the judge" }).click();
  await expect(page.getByRole("group", { name: "Proposed instructions" })).toContainText(
    /On (\d+) grades that it never saw, it agrees with \1,/,
  );
  await page.getByRole("button", { name: "Use these instructions" }).click();
  await expect(page.getByText("Saved to the task.")).toBeVisible();
  expect(await rowsOf(user.db.from("evaluators").select("instructions"))).toEqual([
    { instructions: "Fail everything." },
  ]);
});

test("when the KPIs name opposite winners, the headline says so", async ({ page, user, provider }) => {
  provider.script((body) => (isPairwiseCall(body) ? preferring("kindly", body) : undefined));
  const evaluators = [
    { name: "Better", type: "pairwise", goal: "Which is kinder?" },
    { name: "Plain", type: "contains", options: { text: "Answer q" } },
  ];
  const run = await runTask(
    user,
    await createTask(user, { prompts: PROMPTS, rows: numberedRows(8), evaluators }),
  );
  await page.goto(`/test-results/${run.id}`);
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
    /^The KPIs disagree: A scores higher, but B wins head to head.*Next: Grade some pairs/,
  );
});
