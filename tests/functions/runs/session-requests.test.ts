import { describe, expect, test } from "vitest";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider } = await useProduct();
const [user, stranger] = [await stack.signUp(), await stack.signUp()];
const task = await createTask(user, { rows: [{ question: "q", label: "l" }] });
const ask = (content) => [{ role: "user", content }];
const withPrompt = (prompt, extra) => ({
  task_id: task.id,
  prompts: [{ messages: ask("{question}"), ...prompt }],
  ...extra,
});

function post(body, headers = { authorization: `Bearer ${user.token}` }) {
  return fetch(`${stack.url}/functions/v1/api/evaluation-sessions`, { method: "POST", headers, body });
}

describe("creating a session", () => {
  test("needs nothing but a task and messages, and no header but the token", async () => {
    const response = await post(JSON.stringify(withPrompt({})));
    expect(await response.json()).toMatchObject({
      name: "Evaluation for Support replies",
      status: "created",
      progress: 0,
      variables: ["question"],
      prompts: [
        {
          label: "A",
          provider: "openai",
          model: "gpt-6-luna",
          parameters: { temperature: 0.7, maxTokens: 512 },
        },
      ],
      kpis: [{ name: "Quality", type: "judge", model: "gpt-6-luna" }],
      config: { dataset_id: task.datasetId, repeats: 1 },
    });
  });

  test.each([
    [
      'no column "audience", which Prompt A needs',
      withPrompt({ messages: ask("Rewrite {question} for {audience}") }),
    ],
    ['no column "input"', withPrompt({ messages: ask("No variables") })],
    ["Instance A: select a model and provide at least one message.", withPrompt({ messages: ask("  ") })],
    ["prompts.0.parameters.temperature", withPrompt({ parameters: { temperature: 3 } })],
    ['needs the word "JSON"', withPrompt({ parameters: { responseFormat: "json" } })],
    ["response schema is not usable", withPrompt({ use_schema: true, output_schema: "{" })],
    [
      '"type" cannot be "strng"',
      withPrompt({
        use_schema: true,
        output_schema: '{"type":"object","properties":{"a":{"type":"strng"}}}',
      }),
    ],
    [
      'its tool "f" are not a usable schema. "#/$defs/a" is not part of it',
      withPrompt({ functions: [{ name: "f", parameters: { type: "object", $ref: "#/$defs/a" } }] }),
    ],
    [
      "a tool message must answer",
      withPrompt({ messages: [...ask("{question}"), { role: "tool", content: "x" }] }),
    ],
    ["cannot call tools", withPrompt({ model: "gpt-6.1-sol", functions: [{ name: "f" }] })],
    ['no key is set for the provider "anthropic"', withPrompt({ model: "claude-opus-5-5" })],
    ["gpt-7-nova has no known price", withPrompt({ model: "gpt-7-nova" })],
    [
      'no column "gold", which the evaluator "K" needs',
      withPrompt({}, { kpis: [{ name: "K", expected_column: "gold" }] }),
    ],
    [
      'would be sent "label"',
      withPrompt({ messages: ask("{label}") }, { kpis: [{ name: "K", expected_column: "label" }] }),
    ],
    ["NUL character", withPrompt({ messages: ask("{question}\0") })],
    ["nested more than 64 deep", withPrompt({}, { extra: JSON.parse("[".repeat(70) + "]".repeat(70)) })],
  ])("is refused before any call: %s", async (cause, request) => {
    const { status, body } = await user.api("POST", "/evaluation-sessions", request);
    expect([status, body.detail]).toEqual([400, expect.stringContaining(cause)]);
    expect(provider.requests).toEqual([]);
  });

  test("with no values in its dataset is refused, at the latest when it is started", async () => {
    const detail = "No samples with variable values found in dataset. Please add samples first.";
    const empty = await createTask(user, { rows: [] });
    const named = sessionRequest(empty, { config: { dataset_id: empty.datasetId } });
    expect((await user.api("POST", "/evaluation-sessions", named)).body).toEqual({ detail });
    for (const valueless of [empty, await createTask(user, { rows: [{ question: "" }] })]) {
      const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(valueless));
      expect((await user.api("POST", `/evaluation-sessions/${id}/start`)).body).toEqual({ detail });
    }
  });

  test("is refused for a body that is broken or too large", async () => {
    expect((await (await post("{oops")).json()).detail).toContain("not valid JSON");
    const large = await post(JSON.stringify(withPrompt({}, { description: "x".repeat(6 * 2 ** 20) })));
    expect([large.status, (await large.json()).detail]).toEqual([413, expect.stringContaining("5 MB")]);
  });

  test("twice with one id makes one session", async () => {
    const request = withPrompt({}, { id: crypto.randomUUID() });
    await callApi(user, "POST", "/evaluation-sessions", request);
    expect((await user.api("POST", "/evaluation-sessions", request)).status).toBe(409);
  });
});

describe("callers", () => {
  test("without a user's token get a 401", async () => {
    const [header, payload] = user.token.split(".");
    for (const token of ["", stack.publishableKey, stack.secretKey, `${header}.${payload}.forged`]) {
      expect((await post("{}", { authorization: `Bearer ${token}` })).status).toBe(401);
    }
  });

  test("who were deleted get a 401, and their content is gone", async () => {
    const leaver = await stack.signUp();
    const { id } = await createTask(leaver);
    await stack.sql("delete from auth.users where id = $1", [leaver.id]);
    expect((await leaver.api("GET", "/llm-models")).status).toBe(401);
    expect(await stack.sql("select 1 from datasets where task_id = $1", [id])).toEqual([]);
  });

  test("find nothing of another user's", async () => {
    const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
    const own = await createTask(stranger);
    const answers = await Promise.all([
      stranger.api("GET", `/evaluation-sessions/${id}`),
      stranger.api("GET", "/evaluation-sessions/not-an-id"),
      ...["start", "cancel", "resume", "retry-failed"].map((action) =>
        stranger.api("POST", `/evaluation-sessions/${id}/${action}`),
      ),
      stranger.api("POST", "/evaluation-sessions", sessionRequest(task)),
      stranger.api(
        "POST",
        "/evaluation-sessions",
        sessionRequest(own, { config: { dataset_id: task.datasetId } }),
      ),
    ]);
    expect(answers.map(({ status }) => status)).toEqual(Array(8).fill(404));
    expect(await rowsOf(user.db.from("runs").select("status").eq("id", id))).toEqual([{ status: "created" }]);
  });
});

test("the model list joins the provider's with the catalogue", async () => {
  const models = await callApi(user, "GET", "/llm-models");
  expect(models.filter((model) => model.default)).toMatchObject([
    { id: "gpt-6-luna", provider: "openai", simulated: false, price: { input: 0.1, output: 0.5 } },
  ]);
  expect(models.find(({ id }) => id === "gpt-4.1-mini")).toMatchObject({
    shutdown_date: "2027-01-14",
    successor: "gpt-6-luna",
  });
  expect(new Set(models.map((model) => model.provider))).toEqual(new Set(["openai"]));
});

test("the OpenAPI document needs no token", async () => {
  const document = await (await fetch(`${stack.url}/functions/v1/api/openapi.json`)).json();
  expect(document.openapi).toBe("3.1.0");
  expect(Object.keys(document.paths)).toContain("/api/evaluation-sessions/{id}/start");
});

test("a session takes a table in place of a dataset, and refuses one that is not whole", async () => {
  const create = (table, config?) =>
    user.api("POST", "/evaluation-sessions", sessionRequest(task, { table, config }));
  const table = {
    columns: ["question", "note"],
    rows: [
      ["007", ""],
      ["Why?", "b"],
    ],
  };
  const { id } = (await create(table)).body;
  expect(await callApi(user, "GET", `/evaluation-sessions/${id}/rows`)).toMatchObject([
    { variable_values: { question: "007", note: "" } },
    { variable_values: { question: "Why?", note: "b" } },
  ]);

  for (const [answer, cause] of [
    [await create({ ...table, rows: [["Why?"]] }), "one text for each column"],
    [await create({ ...table, columns: ["question", "question"] }), "a name of its own"],
    [await create({ ...table, columns: ["topic", "note"] }), 'no column "question"'],
    [await create({ ...table, rows: [["x".repeat(2 ** 20 + 1), ""]] }), "1 mb"],
    [await create(table, { dataset_id: task.datasetId }), "not both"],
  ])
    expect(answer).toMatchObject({
      status: 400,
      body: { detail: expect.stringMatching(new RegExp(cause, "i")) },
    });
});
