import { expect, test } from "vitest";
import { lastMessage } from "../../support/model-calls.ts";
import { rowsOf } from "../../support/requests.ts";
import { createTask, numberedRows, runTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, answer, judgings } = await useProduct();
const user = await stack.signUp();
const LABEL = { name: "Label", type: "exact", expected_column: "label" };

/** The model answers with the row's `reply`. */
async function runReplies(rows) {
  answer({
    generate: (body) => (lastMessage(body) === "refused" ? { status: 400 } : { content: lastMessage(body) }),
  });
  const task = await createTask(user, { prompts: ["{reply}"], rows, evaluators: [LABEL] });
  return { task, run: await runTask(user, task) };
}

function idsOf({ configs: [config] }) {
  return { p_config: config.id, p_evaluator: config.evaluators[0].id };
}

function matrixOf(run, reader = user) {
  return rowsOf(reader.db.rpc("confusion_matrix", idsOf(run)));
}

test("every kind of check scores a run, by its weight and with no model call", async () => {
  const right = '{"city": "Oslo", "total": 12}';
  const truth = { object: right, total: "12.2" };
  const rows = [right, '{"city": "Oslo", "sum": 99999}', "No"].map((reply) => ({ reply, ...truth }));
  const evaluators = [
    { type: "exact", expected_column: "object", weight: 3 },
    { type: "contains", options: { text: "oslo" } },
    { type: "regex", options: { pattern: '"total": \\d+' } },
    { type: "json" },
    { type: "schema" },
    { type: "json_fields", expected_column: "object" },
    { type: "number", expected_column: "total", options: { tolerance: 0.5 } },
    { type: "length", options: { min: 3, max: right.length } },
  ].map((evaluator) => ({ name: evaluator.type, ...evaluator }));
  const schema = { type: "object", properties: { total: { type: "number" } }, required: ["total"] };
  const format = { response_format: "schema", response_schema: JSON.stringify(schema) };
  answer({ generate: (body) => ({ content: lastMessage(body) }) });
  const task = await createTask(user, { prompts: ["{reply}"], rows, evaluators });
  await rowsOf(user.db.from("tasks").update(format).eq("id", task.id));

  const run = await runTask(user, task);

  const scoresOf = ({ scores }) =>
    run.configs[0].evaluators.map(({ id }) => scores.find((score) => score.evaluator_id === id).score);
  expect(run.results.map(scoresOf)).toEqual([
    [1, 1, 1, 1, 1, 1, 1, 1],
    [0, 1, 0, 1, 0, 0.5, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0],
  ]);
  expect(run.results.map(({ score }) => score)).toEqual([1, 0.25, 0]);
  expect(run).toMatchObject({ status: "completed", total_calls: 3, errors: 0 });
  expect(judgings()).toEqual([]);
});

test("a reply's tool calls are checked, long ids and all", async () => {
  const ring = '{"name": "ring", "arguments": {"id": 9007199254740993}}';
  const rows = [
    { id: "9007199254740993", calls: `[${ring}]` },
    { id: "9007199254740993", calls: `[${ring}, ${ring}]` },
    { id: "9007199254740992", calls: `[${ring}]` },
  ];
  answer({
    generate: (body) => ({ toolCalls: [{ name: "ring", arguments: `{"id":${lastMessage(body)}}` }] }),
  });
  const evaluators = [{ name: "Calls", type: "tool_call", expected_column: "calls" }];
  const run = await runTask(user, await createTask(user, { prompts: ["{id}"], rows, evaluators }));

  expect(run.results.map(({ scores: [{ score, reason }] }) => [score, reason])).toEqual([
    [1, 'Calls ring({"id":9007199254740993}), as expected.'],
    [0, 'Missing call: ring({"id":9007199254740993}).'],
    [0, 'Different arguments for ring: "id" is 9007199254740992, not 9007199254740993.'],
  ]);
});

test("a check that could score no row is refused before the run", async () => {
  const kpis = [{ name: "Order id", type: "regex", options: { pattern: "(" } }];
  const refusal = await user.api(
    "POST",
    "/evaluation-sessions",
    sessionRequest(await createTask(user), { kpis }),
  );
  expect(refusal.status).toBe(400);
  expect(JSON.stringify(refusal.body)).toMatch(/Order id.*missing closing/);
});

test("the confusion matrix counts scored outputs, and each cell gives its rows", async () => {
  const pairs = [
    ["Bug", "bug"],
    ["bug", "a,b"],
    ["bug", "No idea"],
    ["a,b", "A,B"],
    ["bug", "Sorry"],
    ["bug", "refused"],
    ["", "bug"],
  ];
  const { task, run } = await runReplies(pairs.map(([label, reply]) => ({ label, reply })));
  const matrix = {
    labels: ["a,b", "bug"],
    cells: [
      [0, 0, 1],
      [1, 0, 1],
      [1, 1, 1],
      [1, null, 2],
    ],
    unscored: 2,
  };
  const cell = (more, reader = user) =>
    rowsOf(reader.db.rpc("confusion_rows", { ...idsOf(run), p_expected: "bug", ...more }));

  expect(await matrixOf(run)).toEqual(matrix);
  expect(run.results[6].scores).toMatchObject([{ score: null, error: "This row has no expected value." }]);
  expect(await cell({ p_given: "a,b" })).toMatchObject([
    {
      position: 1,
      output: "a,b",
      values: expect.arrayContaining([
        ["label", "bug"],
        ["reply", "a,b"],
      ]),
    },
  ]);
  expect(await cell({})).toMatchObject([{ output: "No idea" }, { output: "Sorry" }]);
  expect(await cell({ p_offset: 1, p_limit: 1 })).toMatchObject([{ output: "Sorry" }]);
  expect(await matrixOf(await runTask(user, task, { config: { reuse: true } }))).toEqual(matrix);

  const stranger = await stack.signUp();
  expect([await matrixOf(run, stranger), await cell({}, stranger)]).toEqual([null, []]);
});

test("77 labels get a matrix", async () => {
  const rows = Array.from({ length: 80 }, (_, index) => ({
    label: `intent_${index % 77}`,
    reply: `intent_${index}`,
  }));
  const { labels, cells } = await matrixOf((await runReplies(rows)).run);
  expect(labels).toHaveLength(77);
  expect(cells.filter(([expected, given]) => expected === given)).toHaveLength(77);
  expect(cells.filter(([, given]) => given === null)).toHaveLength(3);
});

test.each([
  ["all different", Array.from({ length: 11 }, (_, index) => `answer ${index}`)],
  ["too many", Array.from({ length: 152 }, (_, index) => `answer ${index % 151}`)],
  ["long", ["short", "long ".repeat(30)]],
])("expected answers that are %s get no matrix", async (_, labels) => {
  const { run } = await runReplies(labels.map((label) => ({ label, reply: "short" })));
  expect(run.configs[0].scored).toBe(labels.length);
  expect(await matrixOf(run)).toBeNull();
});

test("a run that pauses at its cap has checked every output that it paid for", async () => {
  answer({ generate: () => ({ content: "Yes", usage: { prompt: 10, completion: 500 } }) });
  const evaluators = [{ name: "Agrees", type: "contains", options: { text: "Yes" } }];
  const run = await runTask(user, await createTask(user, { rows: numberedRows(40), evaluators }), {
    config: { max_cost: 0.003 },
  });
  expect(run).toMatchObject({ status: "paused", pause_code: "run_cap" });
  expect(new Set(run.results.map(({ score }) => score))).toEqual(new Set([1]));
});

test("a check that needs the call's cost gets it, beside one that does not", async () => {
  answer({ generate: () => ({ content: "Yes", usage: { prompt: 1000, completion: 200 } }) });
  // The call costs $0.0002.
  const rows = [0.0003, 0.0001].map((threshold) => ({
    question: String(threshold),
    assert: JSON.stringify([{ type: "cost", threshold }]),
  }));
  const evaluators = [
    { name: "Cheap", type: "assertions", expected_column: "assert" },
    { name: "Agrees", type: "contains", options: { text: "Yes" } },
  ];
  const run = await runTask(user, await createTask(user, { rows, evaluators }));
  expect(run).toMatchObject({ status: "completed", errors: 0 });
  expect(run.results.map(({ score, scores }) => [score, scores.length])).toEqual([
    [1, 2],
    [0, 2],
  ]);
});
