import { isJudgeCall, verdict } from "../../support/model-calls.ts";
import { answerOrder, createOrderTask, runWrongOn } from "../../support/order-task.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask, sessionRequest } from "../../support/runs.ts";
import { until } from "../../support/until.ts";
import { expect, test } from "../support/fixtures.ts";
import { expectNoSidewaysScroll, PHONE } from "../support/phone.ts";

const DROP = /Worse than the previous run \(#2\): a real drop of 50\.0 points \(.*\) on the 40 rows/;

test("after three runs, the task page and the last run's headline both tell of its drop", async ({
  page,
  provider,
  user,
}) => {
  provider.script(answerOrder);
  const task = await createOrderTask(user, [4, 30]);
  await runWrongOn(user, task, 4);
  await runWrongOn(user, task, 2);
  await rowsOf(user.db.rpc("select_for_deployment", { p_task: task.id, p_variant: task.variants[0].id }));
  const last = await runWrongOn(user, task, 22);
  await createTask(user, { name: "Edited later" });

  await test.step("the task page", async () => {
    await page.goto(`/tasks/${task.id}`);
    const latest = page.getByRole("group", { name: "Latest run" });
    await expect(latest).toContainText("The latest run (#3) scores 45.0%.");
    await expect(latest).toContainText(DROP);
    await expect(latest).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("figure").getByRole("link")).toContainText([
      "90.0% (76.9 to 96.0%)",
      "The deployed version: 95.0%",
      "45.0%",
    ]);
    await expect(page.getByRole("list", { name: "Runs" }).getByRole("listitem")).toContainText([
      /#3 .*45\.0%.*50\.0 points worse than #2Prompt: A v2 → A v3/,
      /#2 .*95\.0%.*Deployed.*No clear change from #1/,
      /#1 /,
    ]);
  });

  await test.step("the list opens on that task", async () => {
    await page.getByRole("link", { name: "Evaluations" }).click();
    await expect(page).toHaveURL(`/evaluation?task=${task.id}`);
    await expect(page.getByRole("article")).toContainText([
      /#3 Evaluation for Order status.*45\.0%.*A v3.*50\.0 points worse than #2A beats B by 20\.0 points/,
      /#2 /,
      /#1 /,
    ]);
  });

  const differences = page.getByRole("region", { name: "What differs" });
  await test.step("the run's headline", async () => {
    await page.goto(`/test-results/${last.id}`);
    const headline = page.getByRole("region", { name: "Verdict" });
    await expect(headline.getByRole("paragraph").first()).toContainText(DROP);
    await expect(headline).toBeInViewport({ ratio: 1 });
    await expect(differences.locator("del, ins")).toHaveText(["2", "22"]);
    await headline.getByRole("link", { name: "See the rows that changed" }).click();
    await expect(page.getByRole("region", { name: "Rows that got worse" })).toContainText("Row 3");
    await expect(page.getByLabel("Margin")).toBeInViewport();
  });

  await test.step("the address holds the view", async () => {
    await page.getByLabel("Margin").fill("12.5");
    await differences.getByRole("combobox").click();
    await page.getByTitle(/^B · /).last().click();
    await expect(differences.locator("del, ins")).toHaveText(["30", "22"]);
    await page.getByRole("tab", { name: "Samples Table" }).click();
    await page.getByTitle("A score is below").click();
    await page.getByRole("checkbox", { name: "Side by side" }).check();
    await expect(page.getByRole("table", { name: "Results" })).toHaveAttribute("aria-busy", "false");
    await page.getByRole("tabpanel").getByRole("button", { name: "Next Page" }).click();
    await expect(page).toHaveURL(/margin=0\.125.*filter=failed.*page=2/);
    await page.reload();
    const table = page.getByRole("table", { name: "Results" });
    await expect(table.getByRole("rowheader").first()).toHaveText("21");
    await expect(table.locator("tbody tr")).toHaveCount(10);
    await expect(table.locator("thead")).toContainText("45.0%40 of 40 scored(30.7 to 60.2%)");
    await expect(differences.locator("del, ins")).toHaveText(["30", "22"]);
    await page.getByRole("tab", { name: "Against a Baseline" }).click();
    await page.reload();
    await expect(page.getByLabel("Margin")).toHaveValue("12.5");
    await expect(page.getByRole("tabpanel").getByTitle("(#2 Evaluation for Order status)")).toBeVisible();

    await page.goto(`/test-results/${last.id}?tab=none&filter=none&page=99&margin=x`);
    await expect(page.getByRole("table", { name: "Samples" }).getByRole("rowheader").first()).toHaveText(
      "21",
    );
  });

  await test.step("on a phone", async () => {
    await page.setViewportSize(PHONE);
    for (const [address, content] of [
      [`/tasks/${task.id}`, "Deployed version"],
      [`/test-results/${last.id}`, "Where is order"],
      [`/test-results/${last.id}?tab=baseline`, "Rows that got worse"],
      [`/test-results/${last.id}?tab=classifier`, "No classifier report"],
    ]) {
      await page.goto(address);
      await expect(page.getByText(DROP).first()).toBeInViewport();
      await expect(page.getByText(content).first()).toBeAttached();
      await expectNoSidewaysScroll(page);
    }
  });
});

test("grading on a phone outlasts a network cut and a reload, and loses no grade", async ({
  page,
  context,
  provider,
  user,
  allowConsoleError,
}) => {
  provider.script((body) => (isJudgeCall(body) ? verdict(1) : undefined));
  const run = await runTask(user, await createTask(user, { rows: numberedRows(14) }));
  const stored = async () =>
    (await rowsOf(user.db.from("grades").select("passed"))).map(({ passed }) => passed).sort();
  const dialog = page.getByRole("dialog", { name: "Grade: Quality" });
  async function grade(...buttons) {
    for (const name of buttons) await dialog.getByRole("button", { name }).click();
  }
  allowConsoleError(/ERR_INTERNET_DISCONNECTED|ERR_FAILED/);

  await page.setViewportSize(PHONE);
  await page.goto(`/test-results/${run.id}?tab=judge`);
  await page.getByRole("button", { name: "Grade outputs" }).click();
  await grade("Pass");
  await expect.poll(stored).toEqual([true]);
  await expectNoSidewaysScroll(page);

  await context.setOffline(true);
  await grade("Pass", "Undo", ...Array(9).fill("Fail"));
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange", { bubbles: true })));
  await expect(dialog).toContainText("9 grades not saved yet");
  await expect(dialog).toContainText("Waiting for the server");
  await expect(page.getByText("Failed to load the judge check")).toBeAttached({ timeout: 30_000 });
  await expect(dialog).toContainText("10 graded now");
  await context.setOffline(false);
  await expect.poll(stored).toEqual([...Array(9).fill(false), true]);

  await page.route("**/rpc/set_grade", (route) => route.abort());
  await grade("Pass", "Pass");
  await expect(dialog).toContainText("2 grades not saved yet");
  await page.reload();
  await expect(page.getByText("2 grades not saved yet")).toBeVisible();
  await page.unroute("**/rpc/set_grade");
  await expect(page.getByRole("group", { name: "Agreement" })).toContainText("3 of 12");
  await expect(page.getByText("not saved yet")).toBeHidden();
  await expectNoSidewaysScroll(page);
});

test("a run cancelled at its cap goes on, a check's problem is a check's, and a re-score gives its price and its failure", async ({
  page,
  provider,
  user,
  allowConsoleError,
}) => {
  const usage = { prompt: 10, completion: 500 };
  // A pause leaves waiting checks for the resume, so the first row must be checked before the cap is met.
  const isFirstChecked = async () => (await rowsOf(user.db.from("scores").select("error"))).length > 0;
  provider.script(async ({ messages }) => {
    if (!messages[0].content.endsWith("q0")) await until(isFirstChecked, "the first row's check");
    return { content: "7", usage };
  });
  const task = await createTask(user, {
    rows: numberedRows(9).map((row, index) => ({ ...row, total: index === 0 ? "unknown" : "7" })),
    evaluators: [{ name: "Total", type: "number", expected_column: "total" }],
  });
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  const post = (command, body?) => callApi(user, "POST", `/evaluation-sessions/${id}/${command}`, body);
  await post("start", { max_cost: (await post("estimate")).cost_max / 3 });
  expect((await finishedRun(user, id)).pause_code).toBe("run_cap");
  await post("cancel");

  const button = (name) => page.getByRole("button", { name, exact: true });
  await page.goto(`/test-results/${id}`);
  await expect(page.getByRole("table", { name: "Samples" }).locator("tbody tr").first()).toContainText(
    "Check error",
  );
  await expect(button("Retry failed and continue")).toBeVisible();
  allowConsoleError(/400 .*\/resume$/);
  await button("Resume").click();
  const dialog = page.getByRole("dialog", { name: "Raise the cost cap" });
  await dialog.getByLabel("Cost cap").fill("1");
  await expect(page.getByText("Failed to update")).toHaveCount(0);
  await dialog.getByRole("button", { name: "Resume" }).click();
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(
    "A scores 100.0% (67.6 to 100.0%) on 8 rows",
  );

  await button("Re-score").click();
  await expect(page.getByRole("status", { name: "Price" })).toHaveText("Free: no model is called.");
  await button("Cancel").click();
  await expect(page.getByRole("status", { name: "Price", includeHidden: true })).toHaveCount(0);
  await rowsOf(
    user.db.from("evaluators").insert({ task_id: task.id, position: 1, name: "Tone", goal: "Kind?" }),
  );
  provider.script(() => ({ status: 400, error: { message: "This model is not for you." } }));
  await button("Re-score").click();
  await expect(page.getByRole("status", { name: "Price" })).toContainText(/^9 calls · about \$.* At most \$/);
  await button("Score again").click();
  await expect(page.getByRole("region", { name: "Re-score" })).toContainText(
    /No output could be scored: .*This model is not for you\./,
  );
});
