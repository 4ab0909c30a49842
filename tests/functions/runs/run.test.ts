import { describe, expect, test } from "vitest";
import { judgedSection, lastMessage, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer, generations, judgings } = await useProduct();
const user = await stack.signUp();
const ask = (content) => [{ role: "user", content }];

describe("a run", () => {
  test("generates and judges every cell, and stores its cost and latency", async () => {
    answer({
      generate: (body) => ({
        content: lastMessage(body).toUpperCase(),
        usage: { prompt: 1000, completion: 200 },
        delayMs: 30,
      }),
      judge: (body) => ({
        ...verdict(judgedSection(body, "output").startsWith("SHORT") ? 0.5 : 0.9, "Because."),
        usage: { prompt: 2000, completion: 100 },
      }),
    });
    const run = await runTask(
      user,
      await createTask(user, { prompts: ["short {question}", "long {question}"], rows: numberedRows(2) }),
    );

    expect(run).toMatchObject({
      status: "completed",
      total_calls: 8,
      finished_calls: 8,
      errors: 0,
      simulated: false,
      spent: 0.0018,
    });
    expect(run.results.map(({ output, score, cost }) => [output, score, cost])).toEqual([
      ["SHORT Q0", 0.5, 0.0002],
      ["LONG Q0", 0.9, 0.0002],
      ["SHORT Q1", 0.5, 0.0002],
      ["LONG Q1", 0.9, 0.0002],
    ]);
    expect(run.results[0].latency_ms).toBeGreaterThan(0);
    expect(run.results[0].scores).toMatchObject([
      { score: 0.5, reason: "Because.", error: null, cost: 0.00025 },
    ]);
    expect(run.configs).toMatchObject([
      {
        label: "A",
        mean: 0.5,
        scored: 2,
        errors: 0,
        avg_cost: 0.0002,
        total_cost: 0.0004,
        judge_cost: 0.0005,
      },
      { label: "B", mean: 0.9, scored: 2 },
    ]);
    const ledger = await rowsOf(user.db.from("usage_records").select().eq("run_id", run.id));
    expect(ledger.map(({ purpose, payer, cost }) => `${purpose} ${payer} ${cost}`).sort()).toEqual([
      ...Array(4).fill("generate platform 0.0002"),
      ...Array(4).fill("judge platform 0.00025"),
    ]);
  });

  test("sends each model only what it takes, and records that", async () => {
    const parameters = {
      temperature: 0.2,
      maxTokens: 4000,
      topP: 0.9,
      frequencyPenalty: 1,
      stopSequences: ["END"],
      seed: 7,
    };
    const models = ["gpt-4.1-mini", "gpt-6-luna", "gpt-6.1-sol"];
    const prompts = models.map((model) => ({ model, parameters, messages: ask("{question}") }));
    const run = await runTask(user, await createTask(user, { prompts }));

    expect(provider.requests.map(({ status }) => status)).toEqual(Array(6).fill(200));
    const always = { max_completion_tokens: 4000, seed: 7, store: false };
    const expected = [
      { ...always, model: "gpt-4.1-mini", temperature: 0.2, top_p: 0.9, frequency_penalty: 1, stop: ["END"] },
      { ...always, model: "gpt-6-luna", temperature: 0.2, top_p: 0.9, reasoning_effort: "none" },
      { ...always, model: "gpt-6.1-sol", reasoning_effort: "low" },
    ];
    expect(run.results.map(({ sent }) => sent)).toEqual(expected);
    expect(models.map((model) => generations().find((body) => body.model === model))).toEqual(
      expected.map((fields) => ({ ...fields, messages: ask("Where is my order?") })),
    );
  });

  test("keeps its snapshot when the task is edited, and gives each distinct prompt one version", async () => {
    const task = await createTask(user);
    const create = () => callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
    const [first, same] = [await create(), await create()];
    task.variants[0].messages = ask("Changed: {question}");
    const changed = await create();
    await rowsOf(
      user.db
        .from("dataset_rows")
        .update({ variable_values: { question: "edited" } })
        .eq("dataset_id", task.datasetId),
    );
    await rowsOf(user.db.from("variants").delete().eq("task_id", task.id));

    await callApi(user, "POST", `/evaluation-sessions/${first.id}/start`);
    expect((await finishedRun(user, first.id)).results[0].output).toBe("echo: Answer: Where is my order?");
    expect([first, same, changed].map(({ prompts }) => prompts[0].version)).toEqual([1, 1, 2]);
  });

  test("weighs its evaluators, and shows the expected answer to the judge alone", async () => {
    answer({ judge: (body) => verdict(judgedSection(body, "rubric name") === "Right" ? 1 : 0) });
    const evaluators = [
      { name: "Right", goal: "Matches?", expected_column: "label", weight: 3 },
      { name: "Polite", goal: "Polite?" },
    ];
    const run = await runTask(
      user,
      await createTask(user, { evaluators, rows: [{ question: "2+2", label: "four-ish" }] }),
    );

    expect(run.configs[0]).toMatchObject({
      mean: 0.75,
      evaluators: [
        { name: "Right", mean: 1 },
        { name: "Polite", mean: 0 },
      ],
    });
    expect(JSON.stringify(generations())).not.toContain("four-ish");
    expect(judgings().filter((body) => JSON.stringify(body).includes("four-ish"))).toHaveLength(1);
    expect(
      judgings()
        .map(({ messages }) => JSON.stringify(messages))
        .join(),
    ).not.toContain("gpt-6-luna");
  });

  test("falls back to Helpfulness and Accuracy only when the task has no evaluator", async () => {
    const run = await runTask(user, await createTask(user, { evaluators: [] }));
    expect(run.configs[0].evaluators.map(({ name }) => name)).toEqual(["Helpfulness", "Accuracy"]);
  });

  test("is refused when a stored evaluator has an unknown type, and the task still opens", async () => {
    const task = await createTask(user, { evaluators: [{ name: "Rhyme", type: "rhymes" }] });
    await expect(runTask(user, task)).rejects.toThrow(
      /Rhyme.*there is no type .*rhymes.*Choose one of judge, exact/,
    );
    expect((await callApi(user, "GET", `/tasks/${task.id}`)).kpis).toMatchObject([{ type: "rhymes" }]);
  });

  test("asks for a schema strictly only where strict mode allows it", async () => {
    const loose = { type: "object", properties: { tag: { type: "string" } } };
    const task = await createTask(user, { prompts: ["a {question}", "b {question}"] });
    const request = sessionRequest(task);
    for (const [index, schema] of [
      loose,
      { ...loose, required: ["tag"], additionalProperties: false },
    ].entries()) {
      Object.assign(request.prompts[index], { use_schema: true, output_schema: JSON.stringify(schema) });
    }
    const run = await runTask(user, task, request);
    expect(run.results.map(({ error, sent }) => [error, sent.strict])).toEqual([
      [null, false],
      [null, true],
    ]);
  });
});

describe("templates", () => {
  test.each([
    [
      'Reply as {"tag": "{topic}", "extra": {}} for: {note}',
      { topic: "tea", note: "hot" },
      'Reply as {"tag": "tea", "extra": {}} for: hot',
    ],
    ["A={a} B={b}", { a: "see {b} and {{x", b: "{a}" }, "A=see {b} and {{x B={a}"],
    ["Check {x}", { x: `3 < 5 & "it's" <ok>` }, `Check 3 < 5 & "it's" <ok>`],
    ["{città} / {天気}", { ["città".normalize("NFD")]: "Roma", 天気: "晴れ" }, "Roma / 晴れ"],
    ["Rewrite {text} for [{audience}]", { text: "this", audience: "" }, "Rewrite this for []"],
    ["{n} {json}", { n: "00731", json: '{"a":1}' }, '00731 {"a":1}'],
    ["{x}".repeat(50), { x: "y".repeat(30) }, "y".repeat(1500)],
  ])("%s reaches the model and the judge unchanged", async (prompt, row, sent) => {
    const run = await runTask(user, await createTask(user, { prompts: [prompt], rows: [row] }));
    expect(generations().map(lastMessage)).toEqual([sent]);
    expect(run.results[0].output).toBe(`echo: ${sent}`);
    expect(judgedSection(judgings()[0], "input 1 (user)")).toBe(sent);
    expect(judgedSection(judgings()[0], "output")).toBe(`echo: ${sent}`);
  });

  test("a prompt with no variables is sent the sample's input last", async () => {
    const prompts = [{ messages: [{ role: "system", content: "Be brief." }, ...ask(" ")] }];
    await runTask(user, await createTask(user, { prompts, rows: [{ input: "Hello" }] }));
    expect(generations()[0].messages).toEqual([{ role: "system", content: "Be brief." }, ...ask("Hello")]);
  });
});
