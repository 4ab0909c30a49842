import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { lastMessage, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, runTask, sessionRequest } from "../../support/runs.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";
import { apiCaller } from "../../support/user.ts";

const { stack, provider, answer, generations } = await useProduct({});
const user = await stack.signUp();
const { token } = await callApi(user, "POST", "/api-keys", { name: "Production", scope: "run" });
const production = apiCaller(stack.url, token);
const save = (fields) =>
  callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Greeter",
    prompt_content: "Hello {name}",
    ...fields,
  });
const run = (id, values = { name: "world" }, query = "") =>
  production("POST", `/prompts/saved/${id}/run${query}`, values);
const callsOf = (id) => callApi(user, "GET", `/prompts/saved/${id}/calls`);

function stream(id, signal?) {
  const init = {
    method: "POST",
    headers: { authorization: `Bearer ${token}` },
    body: '{"name":"world"}',
    signal,
  };
  return fetch(`${stack.url}/functions/v1/api/prompts/saved/${id}/run?stream=true`, init);
}

test("a winner is saved with its figures, and can be called after its task is gone", async () => {
  answer({ generate: () => ({ usage: { prompt: 1000, completion: 200 } }), judge: () => verdict(0.8) });
  const task = await createTask(user);
  const session = await runTask(user, task, { config: { models: ["gpt-4.1"], temperatures: [0.3] } });
  const saved = await save({ config_id: session.configs[0].id, selection_reason: "Best" });
  expect(saved).toMatchObject({
    version: 1,
    prompt_content: "Answer: {question}",
    variables: ["question"],
    config: { model: "gpt-4.1", params: { temperature: 0.3 } },
    evaluation_session_id: session.id,
    task_id: task.id,
    measured: { mean: 0.8, avg_cost: 0.0036, simulated: false },
  });

  await callApi(user, "DELETE", `/tasks/${task.id}`);
  expect((await run(saved.id, { question: { id: 7 } })).body).toMatchObject({
    output: 'echo: Answer: {"id":7}',
    parsed: null,
    model: "gpt-4.1",
    version: 1,
    usage: { input_tokens: 1000, output_tokens: 200 },
    cost: 0.0036,
    stop_reason: "stop",
  });
  expect(await callApi(user, "GET", `/prompts/saved/${saved.id}`)).toMatchObject({
    task_id: null,
    measured: { mean: 0.8 },
  });
});

test("saving over makes a version, the user chooses the live one, and a caller may pin one", async () => {
  const { id } = await save({});
  const output = async (query = "") => (await run(id, undefined, query)).body.output;
  await save({ id, prompt_content: "Hi {name}" });
  expect(await save({ id, prompt_content: "Yo {name}", make_live: false })).toMatchObject({
    id,
    version: 2,
    latest_version: 3,
  });
  expect([await output(), await output("?version=3")]).toEqual(["echo: Hi world", "echo: Yo world"]);

  await callApi(user, "PUT", `/prompts/saved/${id}`, { live_version: 1, prompt_title: "Renamed" });
  expect(await output()).toBe("echo: Hello world");
  expect((await callApi(user, "GET", `/prompts/saved/${id}/versions`)).map(({ version }) => version)).toEqual(
    [3, 2, 1],
  );
  expect(await callApi(user, "GET", "/prompts/saved?limit=1")).toMatchObject([
    { id, prompt_title: "Renamed" },
  ]);
  expect(await callApi(user, "GET", "/prompts/saved?offset=500")).toEqual([]);

  const noVersion = { detail: "This saved prompt has no version 9." };
  expect(await run(id, undefined, "?version=9")).toMatchObject({ status: 404, body: noVersion });
  expect(await user.api("PUT", `/prompts/saved/${id}`, { live_version: 9 })).toMatchObject({
    status: 400,
    body: noVersion,
  });
  await callApi(user, "DELETE", `/prompts/saved/${id}`);
  expect((await run(id)).status).toBe(404);
});

test("a missing variable is a 400 that names it, and a provider's failure is a 502 or a 429", async () => {
  const { id } = await save({});
  expect(await run(id, { other: "x" })).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining("name") },
  });
  expect(provider.requests).toEqual([]);

  answer({ generate: () => ({ status: 500, error: { message: "Oops" } }) });
  expect(await run(id)).toMatchObject({ status: 502, body: { detail: "OpenAI answered 500: Oops" } });
  answer({
    generate: () => ({ status: 429, error: { message: "Slow down" }, headers: { "retry-after": "7" } }),
  });
  const limited = await stream(id);
  expect([limited.status, limited.headers.get("retry-after")]).toEqual([429, "7"]);
  expect((await callsOf(id)).map(({ error }) => error)).toEqual([
    "OpenAI answered 429: Slow down",
    "OpenAI answered 500: Oops",
  ]);
  expect(await stack.sql("select 1 from leases")).toEqual([]);
});

test("a path reads into a value, which is kept whole, and one that is lacking is a 400 with no call", async () => {
  const { id } = await save({ prompt_content: "To {order.city}, {order.items[0]}" });
  const order = { city: "Rome", items: ["lamp"] };
  expect((await run(id, { order, other: 1 })).body.output).toBe("echo: To Rome, lamp");
  expect((await callsOf(id)).map(({ variable_values }) => variable_values)).toEqual([
    { order: JSON.stringify(order) },
  ]);
  expect((await run(id, { "order.city": "Oslo", "order.items[0]": "tea" })).body.output).toBe(
    "echo: To Oslo, tea",
  );

  const refused = await run(id, { order: { city: "Rome" } });
  expect([refused.status, JSON.stringify(refused.body)]).toEqual([
    400,
    expect.stringContaining("{order.items[0]}"),
  ]);
  expect(generations()).toHaveLength(2);
});

test("a value that is used many times is reserved for in full, and counts once against the rate", async () => {
  const { id } = await save({ prompt_content: "{name}".repeat(20) });
  const requests = async () =>
    (await stack.sql("select count(*) from activity where path like $1", [`%${id}/run`]))[0].count;
  let reserved;
  answer({
    async generate() {
      [{ reserved }] = await stack.sql("select reserved from leases");
    },
  });
  expect((await run(id, { name: "x".repeat(5000) })).status).toBe(200);
  expect(lastMessage(generations()[0])).toHaveLength(100_000);
  expect(reserved).toBeGreaterThan(100_000 * 0.125e-6);
  expect(await requests()).toBe(1);
});

test("an answer is streamed, and a caller who hangs up is still charged", async () => {
  const { id } = await save({});
  const events = (await (await stream(id)).text())
    .trim()
    .split("\n\n")
    .map((event) => JSON.parse(event.split("data: ")[1]));
  expect(events.at(-1)).toMatchObject({ output: "echo: Hello world", version: 1 });
  expect(
    events
      .slice(0, -1)
      .map(({ text }) => text)
      .join(""),
  ).toBe("echo: Hello world");

  const caller = new AbortController();
  answer({ generate: () => (caller.abort(), { delayMs: 200, usage: { prompt: 1000, completion: 200 } }) });
  await expect(stream(id, caller.signal)).rejects.toThrow();
  await until(async () => (await callsOf(id)).length === 2, "the second call");
  expect((await callsOf(id))[0].cost).toBe(0.0002);
});

test("calls are kept, can join a dataset, can be forgotten, and expire", async () => {
  const { id } = await save({});
  const { datasetId } = await createTask(user, { rows: [] });
  answer({ generate: (body) => ({ content: `<think>A greeting.</think>echo: ${lastMessage(body)}` }) });
  const answered = { output: "echo: Hello one", thinking: "A greeting." };
  expect((await run(id, { name: "one", unused: "private" })).body).toMatchObject(answered);
  const [call] = await callsOf(id);
  expect(call).toMatchObject(answered);
  expect(call.variable_values).toEqual({ name: "one" });

  const adding = { call_ids: [call.id], dataset_id: datasetId, output_column: "answer" };
  expect(await callApi(user, "POST", `/prompts/saved/${id}/calls/add-to-dataset`, adding)).toEqual({
    added: 1,
  });
  expect(
    await rowsOf(user.db.from("dataset_rows").select("variable_values").eq("dataset_id", datasetId)),
  ).toEqual([{ variable_values: { name: "one", answer: "echo: Hello one" } }]);

  await callApi(user, "PUT", `/prompts/saved/${id}`, { keep_calls: false });
  await run(id, { name: "two" });
  expect(await callsOf(id)).toMatchObject(
    Array(2).fill({ variable_values: null, output: null, thinking: null, cost: expect.any(Number) }),
  );

  await stack.sql(
    "update prompt_calls set created_at = now() - case id when $1 then interval '31 days' else interval '29 days' end",
    [call.id],
  );
  await rowsOf(stack.service().rpc("expire_old_records"));
  expect((await callsOf(id)).map((kept) => kept.id === call.id)).toEqual([false]);
});

test("a task runs the version that was selected for deployment, whatever is edited later", async () => {
  const task = await createTask(user);
  const runDeployed = (api = user.api) => api("POST", `/tasks/${task.id}/run`, { question: "why" });
  expect((await runDeployed()).status).toBe(409);
  await callApi(user, "PUT", `/tasks/${task.id}`, { selectedVariantId: task.variants[0].id });
  await callApi(user, "PUT", `/tasks/variants/${task.variants[0].id}`, { content: "Edited: {question}" });
  expect((await runDeployed()).body).toMatchObject({ output: "echo: Answer: why", version: 1 });
  expect((await runDeployed(production)).status).toBe(403);
});

test("a change that breaks callers is made as asked, and its answer warns", async () => {
  const needs = (name) => [expect.stringContaining(`needs {${name}}`)];
  const { id, warnings } = await save();
  expect(warnings).toBeUndefined();
  expect(
    (await save({ id, prompt_content: "Hi {name} {title}", make_live: false })).warnings,
  ).toBeUndefined();
  expect(await save({ id, prompt_content: "Hi {who}" })).toMatchObject({
    version: 3,
    warnings: needs("who"),
  });
  const goLive = (live_version) => callApi(user, "PUT", `/prompts/saved/${id}`, { live_version });
  expect(await goLive(2)).toMatchObject({ version: 2, warnings: needs("name}, {title") });
  expect((await goLive(1)).warnings).toBeUndefined();

  const task = await createTask(user, { prompts: ["{question}", "{question} {tone}"] });
  const deploy = (index) =>
    callApi(user, "PUT", `/tasks/${task.id}`, { selectedVariantId: task.variants[index].id });
  expect((await deploy(0)).warnings).toBeUndefined();
  expect(await deploy(1)).toMatchObject({ selectedVariantId: task.variants[1].id, warnings: needs("tone") });
});

test("failed calls and repeated inputs are not added to a dataset", async () => {
  const { id } = await save({ prompt_content: "{language}: {name}" });
  const { datasetId } = await createTask(user, {
    rows: [{ language: "English", name: "old", note: "Kept" }],
  });
  answer({
    generate: (body) =>
      lastMessage(body).endsWith("bad") ? { status: 400, error: { message: "No" } } : undefined,
  });
  for (const name of ["old", "new", "bad", "new", "other"]) await run(id, { language: "English", name });
  const calls = await callsOf(id);
  expect(calls.filter(({ error }) => error)).toHaveLength(1);

  const adding = { call_ids: calls.map((call) => call.id), dataset_id: datasetId, output_column: "answer" };
  const add = () => callApi(user, "POST", `/prompts/saved/${id}/calls/add-to-dataset`, adding);
  expect((await Promise.all([add(), add()])).map(({ added }) => added).sort()).toEqual([0, 2]);
  const rows = await rowsOf(
    user.db.from("dataset_rows").select().eq("dataset_id", datasetId).order("position"),
  );
  expect(rows.map((row) => row.variable_values.name)).toEqual(["old", "new", "other"]);
});

describe("JSON that a double or the database would change", () => {
  const ID = "9007199254740993";
  const SCHEMA = `{"type":"object","properties":{"reasoning":{"type":"string"},"2":{"type":"string"},"id":{"type":"integer","enum":[${ID}]}}}`;
  const TOOLS = `[{"name":"find","parameters":${SCHEMA}}]`;
  const MESSAGES = '[{"role":"user","content":"Find {order}"}]';
  const VALUES = `{"order":{"ids":[${ID}],"1":0.12345678901234567891}}`;
  const FILLED = `Find {"ids":[${ID}],"1":0.12345678901234567891}`;

  async function send(method, path, body?) {
    const headers = { authorization: `Bearer ${user.token}` };
    const response = await fetch(`${stack.url}/functions/v1/api${path}`, { method, headers, body });
    const text = await response.text();
    expect(response.status, text).toBe(200);
    return text;
  }
  const make = async (path, body) => JSON.parse(await send("POST", path, body));

  test("reaches the model, and comes back, as it was written", async () => {
    answer({ generate: () => ({ content: `{"id":${ID}}` }) });
    const task = await createTask(user, {
      prompts: [],
      rows: [],
      evaluators: [{ name: "Valid", type: "json" }],
    });
    const sample = await make("/task-samples", `{"task_id":"${task.id}","variable_values":${VALUES}}`);
    expect(`Find ${sample.variable_values.order}`).toBe(FILLED);

    // A client may print a double with more digits than it holds.
    const parameters = '"parameters":{"temperature":0.69999999999999996,"responseFormat":"structured"}';
    const fields = `"model":"gpt-4.1","messages":${MESSAGES},"functions":${TOOLS},${parameters}`;
    const variant = await make(`/tasks/${task.id}/variants`, `{${fields},"outputSchema":${SCHEMA}}`);
    expect(variant.parameters.temperature).toBe(0.7);
    await callApi(user, "PUT", `/tasks/${task.id}`, { selectedVariantId: variant.id });
    const prompt = `{${fields},"variantId":"${variant.id}","output_schema":${JSON.stringify(variant.outputSchema)}}`;
    const session = await make("/evaluation-sessions", `{"task_id":"${task.id}","prompts":[${prompt}]}`);
    expect(session.prompts[0].version).toBe(variant.version);
    await send("POST", `/evaluation-sessions/${session.id}/start`);
    const [config] = (await finishedRun(user, session.id)).configs;
    const saved = await save({ config_id: config.id });

    for (const path of [`/tasks/${task.id}`, `/evaluation-sessions/${session.id}`, "/prompts/saved"])
      expect(await send("GET", path)).toContain(`"functions":${TOOLS}`);
    for (const [path, body] of [
      [`/prompts/saved/${saved.id}/run`, VALUES],
      [`/prompts/saved/${saved.id}/run?stream=true`, VALUES],
      [`/tasks/${task.id}/run`, VALUES],
      [`/tasks/${task.id}/run-prompt`, `{"prompt":${prompt},"variable_values":${VALUES}}`],
      [
        `/evaluation-sessions/${session.id}/run-prompt`,
        `{"config_id":"${config.id}","variable_values":${VALUES}}`,
      ],
    ])
      expect(await send("POST", path, body)).toContain(`"parsed":{"id":${ID}}`);

    expect(provider.requests).toHaveLength(6);
    for (const { raw, body } of provider.requests) {
      expect(lastMessage(body)).toBe(FILLED);
      expect(raw).toContain(`"parameters":${SCHEMA}`);
      expect(raw).toContain(`"schema":${SCHEMA}`);
    }
    for (const format of ["csv", "jsonl"]) {
      const file = await send("GET", `/evaluation-sessions/${session.id}/export?format=${format}`);
      expect(file.match(/90071992547409\d\d/g)).toEqual([ID, ID]);
    }
  });

  test("tools that differ only in order are another version, and reuse nothing", async () => {
    const task = await createTask(user, { evaluators: [{ name: "Valid", type: "json" }] });
    const versions = [];
    for (const properties of [
      { why: {}, id: {} },
      { id: {}, why: {} },
      { why: {}, id: {} },
    ]) {
      const tools = [{ name: "find", parameters: { type: "object", properties } }];
      const variants = [{ ...task.variants[0], tools }];
      const { id } = await runTask(user, { ...task, variants }, { config: { reuse: true } });
      versions.push((await callApi(user, "GET", `/evaluation-sessions/${id}`)).prompts[0].version);
    }
    expect(versions).toEqual([1, 2, 1]);
    expect(provider.requests.map(({ raw }) => /"properties":\{"(\w+)"/.exec(raw)[1])).toEqual(["why", "id"]);
  });

  test("a default value and a check's schema are kept as text when they hold a long number", async () => {
    const variables = `[{"name":"a","defaultValue":${ID}},{"name":"b","defaultValue":7},{"name":"c"}]`;
    const kpis = `[{"name":"Fits","type":"schema","weight":0.10000000000000001,"options":{"schema":${SCHEMA}}}]`;
    expect(await make("/tasks", `{"name":"Orders","variables":${variables},"kpis":${kpis}}`)).toMatchObject({
      variables: [{ defaultValue: ID }, { defaultValue: 7 }, { name: "c" }],
      kpis: [{ weight: 0.1, options: { schema: SCHEMA } }],
    });
  });

  test("a tool stored as an object is still the same version after the migration to text", async () => {
    const parameters = {
      type: "object",
      description: 'a, "b": \\ c\n',
      properties: { id: { enum: [1.5, 2] } },
    };
    const tools = [{ name: "find", parameters }, { name: "ring" }];
    const messages = [{ role: "user", content: "{question}" }];
    const task = await createTask(user, { prompts: [{ messages, tools }] });
    await callApi(user, "PUT", `/tasks/${task.id}`, { selectedVariantId: task.variants[0].id });
    const before = await callApi(user, "GET", `/tasks/${task.id}`);

    const migration = await readFile("supabase/migrations/20261227000600_tool_order.sql", "utf8");
    await stack.sql(`do $migration$ begin ${migration} end $migration$`);
    expect(await callApi(user, "GET", `/tasks/${task.id}`)).toEqual(before);
    expect(before.promptVariants[0].functions).toEqual(tools);
    const session = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
    expect(session.prompts[0].version).toBe(before.selectedVersion);
  });
});

test("nobody else can call or overwrite it, and a spent account cannot either", async () => {
  const { id } = await save({});
  const stranger = await stack.signUp();
  expect((await stranger.api("POST", `/prompts/saved/${id}/run`, { name: "x" })).status).toBe(404);
  expect(
    (await stranger.api("POST", "/prompts/saved", { id, prompt_title: "Mine", prompt_content: "x" })).status,
  ).toBe(404);

  await stack.sql("update accounts set limit_override = 0 where user_id = $1", [user.id]);
  expect(await run(id)).toMatchObject({ status: 403, body: { detail: { error: "account_limit_reached" } } });
  expect(provider.requests).toEqual([]);
});
