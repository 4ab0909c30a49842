import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { answering, helperOf } from "../../support/assistant.ts";
import { runAssay } from "../../support/command.ts";
import { useEvaluationFiles } from "../../support/evaluation-files.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import {
  isProposerCall,
  nextRule,
  proposing,
  RULE_CHECK,
  RULE_PROMPT,
  ruleRows,
  ruleWorld,
} from "../../support/rule-world.ts";
import { createTask, finishedRun, runTask } from "../../support/runs.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider } = await useProduct({ ASSAY_LEASE_SECONDS: "2" });
const { user, settings, folderOf } = await useEvaluationFiles(stack);

const newTask = (rows = ruleRows(72), prompt = RULE_PROMPT) =>
  createTask(user, { prompts: [prompt], rows, evaluators: [RULE_CHECK] });
const start = (task, fields = {}) =>
  callApi(user, "POST", `/tasks/${task.id}/optimizations`, {
    variant_id: task.variants[0].id,
    max_calls: 1500,
    ...fields,
  });
const read = ({ id }) => callApi(user, "GET", `/optimizations/${id}`);
const ended = (begun) =>
  until(
    async () => read(begun).then((now) => now.status !== "in_progress" && now),
    "the optimisation to stop",
  );
const proposals = () => provider.requests.filter(({ body }) => isProposerCall(body));

test("it finds the rules from train rows alone, proves it on test rows run once, and beats one Improve", async () => {
  provider.script((body) =>
    helperOf(body) === "rewritten_prompt"
      ? answering({ diagnosis: "", system: nextRule(body.messages[1].content), user: RULE_PROMPT })
      : ruleWorld(body),
  );
  const rows = ruleRows(72);
  const task = await newTask([
    ...rows,
    ...rows.slice(0, 12).map((row) => ({ ...row, ticket: ` ${row.ticket.toUpperCase()}` })),
  ]);
  const done = await ended(await start(task));

  expect(done).toMatchObject({
    status: "completed",
    calls: provider.requests.length,
    warnings: [],
    test: { rows: 24, significant: true, best: { mean: 1 } },
  });
  expect(done.test.original.mean).toBeLessThan(0.5);
  const stored = await rowsOf(user.db.from("dataset_rows").select().eq("dataset_id", task.datasetId));
  const marksOf = (ids) =>
    new Set(
      stored
        .filter(({ id }) => ids.includes(id))
        .map(({ variable_values }) => /t\d+x/.exec(variable_values.ticket.toLowerCase())[0]),
    );
  const [train, validation, test] = ["train", "validation", "test"].map((side) => marksOf(done.split[side]));
  expect([train.size, validation.size, test.size, Object.values(done.split).flat().length]).toEqual([
    24, 24, 24, 84,
  ]);
  expect(
    proposals()
      .flatMap(({ raw }) => raw.match(/t\d+x/g))
      .filter((mark) => !train.has(mark)),
  ).toEqual([]);
  const touchesTest = provider.requests.map(({ raw }) => raw.match(/t\d+x/g).some((mark) => test.has(mark)));
  expect([touchesTest.indexOf(true), touchesTest.filter(Boolean).length]).toEqual([done.calls - 48, 48]);
  expect((await callApi(user, "GET", `/evaluation-sessions?task_id=${task.id}`)).map(({ id }) => id)).toEqual(
    [done.test_session_id],
  );

  const run = await runTask(user, task);
  const { session_id } = await callApi(user, "POST", `/evaluation-sessions/${run.id}/improve`, {
    config_id: run.configs[0].id,
  });
  await callApi(user, "POST", `/evaluation-sessions/${session_id}/start`);
  expect((await finishedRun(user, session_id)).configs[1].mean).toBeLessThan(done.test.best.mean);
  const again = await callApi(user, "POST", `/tasks/${task.id}/optimizations/estimate`, {
    config_id: run.configs[0].id,
    max_cost: 1,
  });
  expect(again.warnings[0]).toMatch(/already judged an earlier optimisation/);
});

test.each([
  ["drops a variable", proposing({ role: "user", content: "Sort {ticket}" }), /It drops \{queues\}/],
  ["answers with nothing", { content: "" }, /holds no prompt/],
])(
  "a proposer that %s is charged, gets nothing scored, and leaves the original",
  async (_, reply, problem) => {
    provider.script((body) => (isProposerCall(body) ? reply : ruleWorld(body)));
    const rows = ruleRows(24).map((row) => ({ ...row, queues: "six", label: row.label.repeat(600) }));
    const done = await ended(await start(await newTask(rows, `{queues} ${RULE_PROMPT}`)));
    expect(done).toMatchObject({
      status: "completed",
      best: "0",
      test: null,
      reason: expect.stringMatching(problem),
      calls: 8 + 8 + 5,
    });
    expect([proposals().length, provider.requests.length]).toEqual([5, 21]);
  },
);

test.each([{ max_calls: 260 }, { max_calls: null, max_cost: 0.004 }])(
  "the budget %j holds through failures and kill -9",
  async (budget) => {
    provider.script((body, { index }) =>
      index % 17 === 3
        ? { status: 500, headers: { "retry-after": "0" } }
        : { ...ruleWorld(body), delayMs: 20 },
    );
    const begun = await start(await newTask(), budget);
    await until(() => provider.requests.length > 30, "some calls");
    await stack.restart({ signal: "SIGKILL" });
    const done = await ended(begun);
    expect(done.candidates.length).toBeGreaterThan(0);
    expect(provider.requests.length).toBeLessThanOrEqual(done.calls);
    expect(done.calls).toBeLessThanOrEqual(budget.max_calls ?? Infinity);
    expect(done.cost).toBeLessThanOrEqual(budget.max_cost ?? Infinity);
    const [ledger] = await stack.sql(
      "select sum(u.cost)::float as cost from usage_records u, optimizations o where o.id = $1 and u.run_id in (o.run_id, o.test_run_id)",
      [done.id],
    );
    expect([done.status, done.cost]).toEqual(["completed", ledger.cost]);
  },
);

test("it can be cancelled, pauses on a spent quota, and resumes to a cheaper model", async () => {
  const task = await newTask(ruleRows(90));
  await rowsOf(user.db.from("variants").update({ model: "gpt-5.4-mini" }).eq("task_id", task.id));
  const begun = await start(task, { cheaper_model: "gpt-6-luna", margin: 0.3 });
  const command = (name) => callApi(user, "POST", `/optimizations/${begun.id}/${name}`);
  provider.script(() => ({
    status: 429,
    error: { message: "No quota.", type: "insufficient_quota", code: "insufficient_quota" },
  }));
  expect(await command("cancel")).toMatchObject({ status: "cancelled" });
  await expect(callApi(user, "POST", `/optimizations/${begun.id}/resume`, { max_cost: 1 })).rejects.toThrow(
    "Only a limit that the optimisation started with",
  );
  await command("resume");
  expect(await ended(begun)).toMatchObject({ status: "paused", reason: expect.stringContaining("quota") });

  const knowing = (body) => ({
    content: ruleRows(90).find(({ ticket }) => body.messages.at(-1).content.endsWith(ticket)).label,
  });
  provider.script((body) => (body.model === "gpt-5.4-mini" ? knowing(body) : ruleWorld(body)));
  await command("resume");
  const { test: tested, settings: runsWith } = await ended(begun);
  expect([tested.recommended, tested.significant, runsWith.model]).toEqual([true, false, "gpt-6-luna"]);
  expect(tested.best.avg_cost).toBeLessThan(tested.original.avg_cost);
});

test.each([
  [20, {}, /at least 24 different samples.*has 20/],
  [24, { max_calls: 30 }, /does not pay for one rewrite/],
  [24, { max_calls: null }, /Give it a budget/],
  [24, { cheaper_model: "gpt-5.4-mini" }, /not known to cost less/],
])("%i rows with %j are refused before any call", async (rows, fields, message) => {
  await expect(start(await newTask(ruleRows(rows)), fields)).rejects.toThrow(message);
  expect(provider.requests).toEqual([]);
});

test("assay optimize writes the prompt only when the gain is shown", async () => {
  const folder = folderOf({
    "assay.yaml": { dataset: ruleRows(48), prompts: [{ text: RULE_PROMPT }], evaluators: [RULE_CHECK] },
  });
  const optimize = () =>
    runAssay(["optimize", "assay.yaml", "--max-calls", "600", "--out", "best.json"], {
      cwd: folder,
      env: settings,
    });
  provider.script((body) => (isProposerCall(body) ? { content: "" } : { content: "general" }));
  expect(await optimize()).toMatchObject({ code: 1, stdout: expect.stringContaining("Keep the original.") });
  expect(existsSync(join(folder, "best.json"))).toBe(false);
  provider.script(ruleWorld);
  expect(await optimize()).toMatchObject({ code: 0, stdout: expect.stringContaining("is real") });
  expect(JSON.parse(readFileSync(join(folder, "best.json"), "utf8"))[0].content).toMatch(/^Rule: /);
});
