import { isJudgeCall, verdict } from "../../support/model-calls.ts";
import { rowsOf } from "../../support/requests.ts";
import { createTask, runTask } from "../../support/runs.ts";
import { expect, test } from "../support/fixtures.ts";

const orders = (count: number) =>
  Array.from({ length: count }, (_, index) => ({ question: `Where is order ${index}?` }));
const orderIn = (text: string): number => Number(/order (\d+)/.exec(text)[1]);

test("a run that stops early shows what was dropped, when, and what that saved", async ({
  page,
  provider,
  user,
}) => {
  provider.script((body) =>
    isJudgeCall(body) ? verdict(Number(JSON.stringify(body.messages).includes("kindly"))) : undefined,
  );
  const task = await createTask(user, {
    prompts: ["Answer: {question}", "Answer kindly: {question}"],
    rows: orders(300),
  });
  await page.goto(`/evaluation?task=${task.id}`);
  await page.getByLabel("Stop early").check();
  await page.getByRole("button", { name: "Create Evaluation Session" }).click();
  await page.getByRole("button", { name: "Start" }).click();
  const [{ id }] = await rowsOf(user.db.from("runs").select("id"));
  await expect.poll(() => provider.requests.length).toBeGreaterThan(0);
  await page.goto(`/test-results/${id}`);

  const report = page.getByRole("region", { name: "Early stopping" });
  await expect(report.getByRole("row").nth(1)).toContainText(
    /^A.*Dropped at row 9, behind B.*\d+ of 300\$0\.\d+$/,
  );
  await expect(report.getByRole("row").nth(2)).toContainText("The last one left");
  const banner = page.getByRole("region", { name: "Verdict" });
  await expect(banner).toHaveText(/^B.* beats A.* by about 100.0 points. That was clear after 9 rows./);
  const saved = (1200 - provider.requests.length).toLocaleString("en-US");
  await expect(report).toContainText(`Saved ${saved} of 1,200 calls, about $`);
  // The rows ran in a random order, and each still has its number in the dataset.
  const listed = page.getByRole("table", { name: "Samples" }).locator("tbody tr");
  await expect(listed.first()).toContainText("Where is order");
  for (const row of await listed.all())
    await expect(row.getByRole("rowheader")).toHaveText(String(orderIn(await row.innerText()) + 1));
  await banner.getByRole("button").click();
  await expect(page.getByRole("dialog").getByRole("row").last()).toContainText(
    /about \+100.0.*Early stopping≤ 0.02/,
  );
});

test("a session with a baseline does not recommend a cheaper model that fails on half the rows", async ({
  page,
  playground,
  provider,
  user,
}) => {
  provider.script(({ model, messages }) =>
    model === "gpt-6-luna" && orderIn(messages.at(-1).content) % 2 ? { status: 400 } : { content: "yes" },
  );
  const task = await createTask(user, {
    rows: orders(40).map((row) => ({ ...row, label: "yes" })),
    evaluators: [{ name: "Right", type: "exact", expected_column: "label" }],
  });
  await page.goto(`/evaluation?task=${task.id}`);
  await page.getByLabel("Models").fill("gpt-5.4-mini");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("region", { name: "Estimate" })).toContainText("80 calls");
  await playground.choose(page.getByRole("combobox", { name: "Baseline" }), "A · gpt-5.4-mini");
  await page.getByLabel("Margin").fill("30");
  await page.getByRole("button", { name: "Create Evaluation Session" }).click();
  await page.getByRole("button", { name: "Start" }).click();
  const [{ id, margin }] = await rowsOf(user.db.from("runs").select("id, margin"));
  expect(margin).toBe(0.3);
  await expect.poll(() => provider.requests.length).toBe(80);
  await page.goto(`/test-results/${id}?tab=baseline`);

  const banner = page.getByRole("region", { name: "Verdict" });
  await expect(banner).toHaveText(/^Too few rows in common: .* 20 of 40 rows.*Nothing is recommended/);
  await expect(banner).toHaveAttribute("data-won", "false");
  await expect(page.getByLabel("Margin")).toHaveValue("30");
  await expect(page.getByRole("tabpanel").getByRole("row").nth(1)).toContainText("Too many rows missing");
});

test("grading by keyboard checks the judge, and shows that a better rubric agrees more", async ({
  page,
  provider,
  user,
}) => {
  // The user passes the even orders. The first rubric also passes all odd ones but 1; the second gets them right.
  provider.script((body) => {
    if (!isJudgeCall(body)) return undefined;
    const text = JSON.stringify(body.messages);
    const isOdd = orderIn(text) % 2 === 1;
    const fails = text.includes("Be strict") ? isOdd : orderIn(text) === 1;
    return verdict(fails ? 0.15 : 0.85, "It reads well enough.");
  });
  const evaluators = [{ name: "Quality", goal: "Does it answer {question}" }];
  const task = await createTask(user, { rows: orders(14), evaluators });
  const run = await runTask(user, task);
  await page.goto(`/test-results/${run.id}`);
  await page.getByRole("tab", { name: "Judge Check" }).click();
  const check = page.getByRole("tabpanel").getByRole("group", { name: "Quality" });
  await check.getByRole("button", { name: "Grade outputs" }).click();

  const dialog = page.getByRole("dialog", { name: "Grade: Quality" });
  const output = dialog.getByRole("group", { name: "Output" });
  // The spinner before the next outputs is a status too.
  const progress = dialog.getByRole("status").filter({ hasText: "graded now" });
  const first = await output.textContent();
  await expect(dialog).toContainText(`Does it answer ${first.split("Answer: ")[1]}`);
  await expect(dialog).not.toContainText(new RegExp(`reads well|[18]5\\.0%|${run.configs[0].model}`));
  for (const [key, status] of [
    ["f", "1 graded now · Last: failed"],
    ["s", "0 graded now · Last: skipped"],
  ]) {
    await page.keyboard.press(key);
    await expect(progress).toHaveText(status);
    await expect(output).not.toHaveText(first);
    await page.keyboard.press("u");
    await expect(output).toHaveText(first);
  }
  for (let graded = 1; graded <= 14; graded++) {
    await page.keyboard.press(orderIn(await output.textContent()) % 2 ? "f" : "p");
    await expect(progress).toContainText(`${graded} graded now`);
  }
  await dialog.getByRole("button", { name: "See the agreement" }).click();

  await expect(check.getByRole("group", { name: "Agreement" })).toContainText(
    "57%8 of 14; likely 33% to 79%",
  );
  await expect(check.getByRole("group", { name: "Cohen's kappa" })).toContainText("0.14Likely −");
  await check.getByRole("button", { name: "Show 6 disagreements" }).click();
  await expect(
    check.getByRole("list", { name: "Disagreements" }).getByRole("listitem").first(),
  ).toContainText(/You failed it.*85\.0%.*It reads well enough/);

  await rowsOf(user.db.from("evaluators").update({ instructions: "Be strict." }).eq("task_id", task.id));
  await page.getByRole("button", { name: "Re-score", exact: true }).click();
  await page.getByRole("button", { name: "Score again" }).click();
  await expect(check.getByRole("note")).toContainText(
    "Agreement rose from 57% to 100% on the same 14 graded outputs.",
  );

  provider.script(() => ({ status: 400 }));
  await rowsOf(
    user.db.from("evaluators").update({ name: "Rigour", instructions: "Be harsh." }).eq("task_id", task.id),
  );
  await page.getByRole("button", { name: "Re-score", exact: true }).click();
  await page.getByRole("button", { name: "Score again" }).click();
  const notice = page.getByRole("region", { name: "Re-score", exact: true });
  await expect(notice).toContainText(/more errors than before the re-score.*is now called "Rigour"/);
  await notice.getByRole("button", { name: "Restore earlier scores" }).click();
  await expect(notice).toBeHidden();
  await expect(check.getByRole("group", { name: "Agreement" })).toContainText("100%14 of 14");
});
