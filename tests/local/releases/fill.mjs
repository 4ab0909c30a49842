import { randomUUID } from "node:crypto";

const LOGIN = { email: "owner@example.test", password: "a password that is kept" };
// Only {question} is a variable at 0.1.0. The first line has since become paths, and the second is still text.
const CODE = String.raw`print(f"{args[0]}") {{rows[1].name}} \{kept[2]} { größe[0][1] } {名前[0]} {{{deep[0]}}}
{3[0]} {a[0]b} {a[i]} {a [0]} {x[0] + 1} {→[0]} {"list": [0]} \{plain} {question}`;
const TOOLS = [
  {
    name: "find_order",
    parameters: { type: "object", properties: { id: { type: "string", title: "An id" } } },
  },
];

const rowsWith = (count, values) =>
  Array.from({ length: count }, (_, index) => ({ question: `q${index}`, ...values }));

/** Puts a row in nearly every table. Gives the ids that tests need, and what the release sent and answered. */
export async function fill(stack, provider, support) {
  const { callApi, createTask, finishedRun, isJudgeCall, judgedSection, lastMessage, rowsOf } = support;
  const { runTask, until, verdict } = support;
  const user = await stack.signUp(LOGIN.email);
  await user.db.auth.updateUser({ password: LOGIN.password });
  const post = (path, body) => callApi(user, "POST", path, body);
  const run = async (task, config) => runTask(user, await createTask(user, task), { config });
  const record = async ({ id, task_id }) => ({
    id,
    task_id,
    summary: await callApi(user, "GET", `/evaluation-sessions/${id}/summary`),
  });
  const rescore = async ({ id }, kpis) => {
    await post(`/evaluation-sessions/${id}/rescore`, { kpis });
    await finishedRun(user, id);
  };
  const judgings = () => provider.requests.map(({ body }) => body).filter(isJudgeCall);

  provider.script(support.wizardReply);
  await support.runWizard(user, "Answer: {question}");

  provider.script((body) => (isJudgeCall(body) ? verdict(0.25) : undefined));
  const messages = [{ role: "user", content: CODE }];
  const task = await createTask(user, {
    name: "Code",
    prompts: [{ messages, tools: TOOLS }],
    rows: rowsWith(4),
  });
  await callApi(user, "PUT", `/tasks/${task.id}`, { selectedVariantId: task.variants[0].id });
  const code = await runTask(user, task);
  const saved = await post("/prompts/saved", { prompt_title: "Code", config_id: code.configs[0].id });
  await post(`/prompts/saved/${saved.id}/run`, { question: "q0" });
  const { messages: sentMessages, tools: sentTools } = provider.requests.at(-1).body;

  const graded = await run({ name: "Graded", rows: rowsWith(4) });
  for (const { id, scores } of graded.results) {
    const grade = { p_run_evaluator: scores[0].evaluator_id, p_result: id, p_passed: false };
    await rowsOf(user.db.rpc("set_grade", grade));
  }
  await rescore(graded, [{ name: "Renamed", goal: "Is the answer helpful?" }]);
  await post(`/evaluation-sessions/${graded.id}/improve`, { config_id: graded.configs[0].id }).then(
    ({ session_id }) => finishedRun(user, session_id),
  );

  const rubric = { name: "Close", goal: "It agrees with {expected}.", expected_column: "expected" };
  const expecting = { rows: rowsWith(4, { expected: "yes" }), evaluators: [rubric] };
  const unfilled = await run({ name: "Unfilled", ...expecting });

  // 0.1.0 reads the number in "–5" as 5.
  const prompts = ["{question} gives {answer}", "{question} gives 7"];
  const numbers = (name, answer) => ({
    name,
    prompts,
    rows: rowsWith(60, { answer, expected: "5" }),
    evaluators: [{ name: "Sum", type: "number", expected_column: "expected" }],
  });
  const misread = await run(numbers("Misread", "–5"), { early_stop: true });
  const sound = await run(numbers("Sound", "5"), { early_stop: true });

  const imported = await run({ name: "Imported" });
  const sample = await post(`/evaluation-sessions/${imported.id}/add-sample-no-evaluate`, {
    variable_values: { question: "By hand" },
  });
  await post("/evaluation-results", { sample_id: sample.id, actual_output: "Soon", comments: "Kept" });
  const chunk = {
    p_dataset: task.datasetId,
    p_import: randomUUID(),
    p_start: 0,
    p_rows: [{ question: "Staged" }],
  };
  await rowsOf(user.db.rpc("stage_import", chunk));

  provider.reset();
  provider.script(async (body) => {
    if (isJudgeCall(body)) return verdict(0.25);
    if (/q[01]$/.test(lastMessage(body))) return undefined;
    await until(() => judgings().length === 2, "two rows to be judged");
    return { status: 401, delayMs: 500 };
  });
  const paused = await run({ name: "Paused", prompts: [CODE], ...expecting });
  await until(async () => (await stack.sql("select 1 from leases")).length === 0, "the calls to end");

  await post("/account/upgrade");
  await post("/api-keys", { name: "App", scope: "run" });
  await callApi(user, "PUT", "/provider-connections/anthropic", { key: "kept-provider-key", enabled: false });
  const { bearer_token } = await callApi(user, "GET", "/api-keys/platform");
  // These would otherwise expire, and the tests would depend on the date.
  for (const table of ["prompt_calls", "activity"])
    await stack.sql(`update ${table} set created_at = created_at + interval '100 years'`);

  const runs = {};
  for (const [name, made] of Object.entries({ code, graded, unfilled, misread, sound, paused }))
    runs[name] = await record(made);
  return {
    login: LOGIN,
    token: bearer_token,
    saved: saved.id,
    sent: { messages: sentMessages, tools: sentTools, goal: judgedSection(judgings()[0], "rubric goal") },
    runs,
  };
}
