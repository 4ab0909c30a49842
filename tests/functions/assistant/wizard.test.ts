import { beforeEach, expect, test } from "vitest";
import { helperCalls, helperOf } from "../../support/assistant.ts";
import { isJudgeCall } from "../../support/model-calls.ts";
import { crash } from "../../support/ordeal.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";
import { runWizard, stoppedWizard, wizardReply } from "../../support/wizard.ts";

const { stack, provider } = await useProduct({ ASSAY_LEASE_SECONDS: "3" });
const PROMPT = "Sort this ticket. Answer with the label only: {ticket}";
const COMPLETE = {
  name: "Named by the model",
  variants: 2,
  evaluators: ["Faithful", "Concise", "Right label"],
  generated: 4,
  rows: 4,
};

/** The named helpers' calls get this reply; the others are answered well. */
function script(helpers = [], reply?) {
  provider.script((body) => (helpers.includes(helperOf(body)) ? reply : wizardReply(body)));
}
beforeEach(() => script());

/** Every task of the user's, by what it holds. */
function tasksOf(user) {
  return stack.sql(
    `select t.name, (select count(*) from variants where task_id = t.id) as variants,
       to_jsonb(array(select name from evaluators where task_id = t.id order by position)) as evaluators,
       (select count(*) from dataset_rows where dataset_id = t.dataset_id and generated) as generated,
       (select row_count from datasets where id = t.dataset_id) as rows
     from tasks t join workspaces w on w.id = t.workspace_id where w.personal_of = $1`,
    [user.id],
  );
}

const runsOf = (user) => rowsOf(user.db.from("runs").select("status, errors"));
const FINISHED = { status: "completed", errors: 0 };
const problems = ({ steps }) =>
  steps.filter(({ error }) => error).map(({ step, status, error }) => [step, status, error]);
const setLimit = (user, limit) =>
  stack.sql("update accounts set limit_override = $2 where user_id = $1", [user.id, limit]);

async function retry(user, { id }) {
  await callApi(user, "POST", `/wizards/${id}/retry`);
  return stoppedWizard(user, id);
}

test("a ready prompt becomes one task with a finished evaluation, and every call is metered", async () => {
  const user = await stack.signUp();
  const wizard = await runWizard(user, PROMPT);
  expect(wizard).toMatchObject({ status: "completed", progress: 100, seconds_left: 0, samples: 4 });
  expect(await tasksOf(user)).toEqual([COMPLETE]);

  const session = await callApi(user, "GET", `/evaluation-sessions/${wizard.session_id}`);
  expect(session).toMatchObject({ ...FINISHED, task_id: wizard.task_id, finished_calls: 24 });
  expect(session.prompts[0]).toMatchObject({ messages: [{ content: PROMPT }], use_schema: false });
  expect(await rowsOf(user.db.from("datasets").select("columns"))).toEqual([
    { columns: ["ticket", "expected"] },
  ]);
  const [{ calls }] = await stack.sql("select count(*) as calls from usage_records where user_id = $1", [
    user.id,
  ]);
  expect([calls, provider.requests.length]).toEqual([30, 30]);

  expect(await retry(user, wizard)).toMatchObject({ status: "completed", session_id: wizard.session_id });
  const stranger = await stack.signUp();
  expect((await stranger.api("GET", `/wizards/${wizard.id}`)).status).toBe(404);
  expect(await user.api("POST", "/wizards", { prompt: " " })).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining("Please enter a prompt.") },
  });
});

test.each([
  ["fails", { status: 400, error: { message: "Out of order" } }, /Out of order/],
  ["refuses", { refusal: "Not this" }, /The model refused: Not this/],
  ["is cut off", { content: '{"na', finishReason: "length" }, /cut off/],
  ["returns the wrong shape", { content: '{"other": 1}' }, /wrong shape/],
])("when the provider %s, each step says why, and retries end with one task", async (_, fault, cause) => {
  const reason = expect.stringMatching(cause);
  const skipped = (step) => [step, "skipped", reason];
  const optional = ["task_name", "alternative_prompt", "response_schema", "goals"];
  const user = await stack.signUp();

  script([...optional, "first_prompt"], fault);
  let wizard = await runWizard(user, PROMPT);
  expect([wizard.status, ...problems(wizard)]).toEqual([
    "failed",
    skipped("name"),
    ["prompt", "failed", reason],
  ]);
  expect(await tasksOf(user)).toEqual([]);

  script([...optional, "samples"], fault);
  wizard = await retry(user, wizard);
  expect([wizard.status, ...problems(wizard)]).toEqual([
    "completed",
    ...["name", "alternative", "schema", "goals", "samples"].map(skipped),
    ...["session", "evaluation"].map((step) => [step, "skipped", "There are no samples to evaluate."]),
  ]);
  expect(wizard).toMatchObject({ progress: 100, session_id: null, task_id: expect.any(String) });

  script(optional, fault);
  wizard = await retry(user, wizard);
  expect([wizard.status, ...problems(wizard)]).toEqual([
    "completed",
    ...["name", "alternative", "schema", "goals"].map(skipped),
  ]);
  expect(await tasksOf(user)).toEqual([
    { ...COMPLETE, name: "Sort this ticket", variants: 1, evaluators: [] },
  ]);

  script();
  wizard = await retry(user, wizard);
  expect([wizard.status, ...problems(wizard)]).toEqual(["completed"]);
  // The samples were written with no column of answers, so no check can compare with one.
  expect(await tasksOf(user)).toEqual([{ ...COMPLETE, evaluators: ["Faithful", "Concise"] }]);
  expect(await runsOf(user)).toEqual([FINISHED, FINISHED]);
});

test("a schema that comes late replaces the wizard's exact check, and gives way to an edited one", async () => {
  const user = await stack.signUp();
  const formats = () => rowsOf(user.db.from("tasks").select("response_format").order("created_at"));
  script(["response_schema"], { refusal: "Not now" });
  const [edited, untouched] = [
    await runWizard(user, `${PROMPT} as JSON`),
    await runWizard(user, `${PROMPT} as JSON`),
  ];
  await rowsOf(
    user.db.from("evaluators").update({ weight: 2 }).match({ task_id: edited.task_id, type: "exact" }),
  );

  script();
  expect(problems(await retry(user, edited))).toEqual([
    ["schema", "skipped", expect.stringContaining('The check "Right label" expects a bare answer')],
  ]);
  expect(problems(await retry(user, untouched))).toEqual([]);
  expect(await formats()).toEqual([{ response_format: "text" }, { response_format: "schema" }]);
  expect((await tasksOf(user)).map(({ evaluators }) => evaluators.join()).sort()).toEqual([
    "Faithful,Concise,Matches the schema",
    "Faithful,Concise,Right label",
  ]);
});

test.each([
  ["as it was given", undefined, ["Faithful", "Concise"]],
  ["once it is edited", { weight: 2 }, ["Default KPI", "Faithful", "Concise"]],
])("late goals, and the default KPI %s", async (_, edit, evaluators) => {
  const user = await stack.signUp();
  script(["goals"], { refusal: "Not now" });
  const wizard = await runWizard(user, PROMPT);
  await rowsOf(
    user.db.rpc("open_task", { p_task: wizard.task_id, p_provider: "openai", p_model: "gpt-4.1" }),
  );
  if (edit) await rowsOf(user.db.from("evaluators").update(edit).eq("task_id", wizard.task_id));
  script();
  await retry(user, wizard);
  expect(await tasksOf(user)).toMatchObject([{ evaluators }]);
});

test("the limit stops it, in a step or in the evaluation, and a retry goes on from there", async () => {
  const user = await stack.signUp();
  const stoppedAt = ({ steps }) => steps.filter((step) => step.error_code === "account_limit_reached");
  await setLimit(user, 0);
  let wizard = await runWizard(user, PROMPT);
  expect(stoppedAt(wizard)).toMatchObject(["name", "prompt"].map((step) => ({ step, status: "failed" })));
  expect(provider.requests).toEqual([]);

  await setLimit(user, 5);
  provider.script(async (body) => {
    if (!helperOf(body)) await setLimit(user, 0);
    return wizardReply(body);
  });
  wizard = await retry(user, wizard);
  expect(stoppedAt(wizard)).toMatchObject([{ step: "evaluation", status: "failed" }]);
  expect(provider.requests.filter(({ body }) => isJudgeCall(body))).toEqual([]);

  script();
  await setLimit(user, 5);
  expect(await retry(user, wizard)).toMatchObject({ status: "completed", session_id: wizard.session_id });
  expect([await tasksOf(user), await runsOf(user)]).toEqual([[COMPLETE], [FINISHED]]);
});

test("a kill -9 in mid-wizard ends with exactly one complete task", async () => {
  const user = await stack.signUp();
  script(["goals", "alternative_prompt"], { hang: true });
  const { id } = await callApi(user, "POST", "/wizards", { prompt: PROMPT });
  const asked = (helper) => helperCalls(provider, helper).length;
  await until(() => asked("goals") && asked("alternative_prompt"), "both calls to be in flight");
  expect(await callApi(user, "GET", `/wizards/${id}`)).toMatchObject({ status: "running", progress: 28 });

  script();
  await crash(stack);
  const wizard = await stoppedWizard(user, id);
  expect([wizard.status, ...problems(wizard)]).toEqual(["completed"]);
  expect([await tasksOf(user), await runsOf(user)]).toEqual([[COMPLETE], [FINISHED]]);
  expect(["task_name", "first_prompt", "response_schema", "goals"].map(asked)).toEqual([1, 1, 1, 2]);
}, 120_000);

test("a step whose worker died after its writes adds nothing, and is given up after three attempts", async () => {
  const user = await stack.signUp();
  const { id } = await runWizard(user, PROMPT);
  const interrupt = (steps, attempts) =>
    stack.sql(
      `update wizard_steps set status = 'running', attempts = $3, leased_until = now() - interval '1 second'
       where wizard_id = $1 and step ~ $2`,
      [id, steps, attempts],
    );
  provider.reset();
  await interrupt(".", 1);
  expect(problems(await stoppedWizard(user, id))).toEqual([]);
  expect([await tasksOf(user), await runsOf(user), provider.requests]).toEqual([[COMPLETE], [FINISHED], []]);

  await interrupt("goals", 3);
  expect(problems(await stoppedWizard(user, id))).toEqual([
    ["goals", "skipped", "The server was interrupted in each of 3 attempts."],
  ]);
});
