import { EventSourceParserStream } from "eventsource-parser/stream";
import { expect, test } from "vitest";
import { createGate } from "../../support/gate.ts";
import { rowsOf } from "../../support/requests.ts";
import { createTask, runTask } from "../../support/runs.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer } = await useProduct();
const TEXT = "one two three four five six seven eight nine ten";
const PROMPT = { model: "gpt-4.1", messages: [{ role: "user", content: "Answer: {question}" }] };
const REQUEST = { prompt: PROMPT, variable_values: { question: "Why {not}?" } };
/** $0.004116 at this model's prices. */
const FULL_USAGE = { prompt: 10, completion: 512 };

async function newOwner() {
  const user = await stack.signUp();
  const task = await createTask(user);
  const path = `/tasks/${task.id}/run-prompt`;
  return {
    user,
    task,
    path,
    run: (body = REQUEST, query = "") => user.api("POST", path + query, body),
    charges: () => stack.sql("select cost, estimated from usage_records where user_id = $1", [user.id]),
    async stream(query = "", request = REQUEST) {
      const response = await fetch(`${stack.url}/functions/v1/api${path}?stream=true${query}`, {
        method: "POST",
        headers: { authorization: `Bearer ${user.token}`, "content-type": "application/json" },
        body: JSON.stringify(request),
      });
      expect(response.headers.get("content-type")).toContain("text/event-stream");
      return response.body
        .pipeThrough(new TextDecoderStream())
        .pipeThrough(new EventSourceParserStream())
        .values();
    },
  };
}

/** The next generation stops after its first piece of text, until the function that this gives is called. */
function holdStream() {
  const { opened: midStream, open: release } = createGate();
  answer({ generate: () => ({ content: TEXT, usage: FULL_USAGE, midStream }) });
  return release;
}

async function remaining(events) {
  const rest = [];
  for await (const { event, data } of events) rest.push({ event, ...JSON.parse(data) });
  return rest;
}

test("a prompt is run once in its task's response format, and charged", async () => {
  const { user, task, run, charges } = await newOwner();
  const schema = { type: "object", properties: { a: { type: "number" } } };
  const format = { response_format: "schema", response_schema: JSON.stringify(schema) };
  await rowsOf(user.db.from("tasks").update(format).eq("id", task.id));
  answer({ generate: () => ({ content: '{"a":1}', usage: FULL_USAGE }) });

  expect((await run()).body).toEqual({
    output: '{"a":1}',
    thinking: null,
    parsed: { a: 1 },
    model: "gpt-4.1",
    usage: { input_tokens: 10, cached_tokens: 0, output_tokens: 512, reasoning_tokens: 0, estimated: false },
    cost: 0.004116,
    latency_ms: expect.any(Number),
    stop_reason: "stop",
    simulated: false,
  });
  expect(provider.requests[0].body).toMatchObject({
    messages: [{ role: "user", content: "Answer: Why {not}?" }],
    response_format: { json_schema: { schema, strict: false } },
  });
  expect(await charges()).toEqual([{ cost: 0.004116, estimated: false }]);

  const asText = await run({ ...REQUEST, prompt: { ...PROMPT, parameters: { responseFormat: "text" } } });
  expect(asText.body).toMatchObject({ output: '{"a":1}', parsed: null });
});

test("a request that cannot succeed is refused before any call, with its own status even when streamed", async () => {
  const { user, path, run } = await newOwner();
  expect(await run({ prompt: PROMPT })).toMatchObject({
    status: 400,
    body: { detail: "Please provide a value for variable: question." },
  });
  expect(await (await stack.signUp()).api("POST", path, REQUEST)).toMatchObject({ status: 404 });

  await stack.sql("update accounts set limit_override = 0.001 where user_id = $1", [user.id]);
  for (const query of ["", "?stream=true"]) {
    expect(await run(REQUEST, query)).toMatchObject({
      status: 403,
      body: { detail: { error: "account_limit_reached" } },
    });
  }
  expect(provider.requests).toEqual([]);
});

test("text reaches the caller while the model is still writing", async () => {
  const owner = await newOwner();
  const release = holdStream();
  const events = await owner.stream();
  const first = JSON.parse((await events.next()).value.data).text;
  expect(first.length).toBeLessThan(TEXT.length);

  release();
  const rest = await remaining(events);
  expect(rest.pop()).toMatchObject({ event: "done", output: TEXT, cost: 0.004116 });
  expect(first + rest.map(({ text }) => text).join("")).toBe(TEXT);
});

test("thinking is not streamed, and comes apart with the answer", async () => {
  const owner = await newOwner();
  answer({ generate: () => ({ content: `<think>Let me count.</think>\n${TEXT}` }) });
  const events = await remaining(await owner.stream());
  expect(events.pop()).toMatchObject({ event: "done", output: TEXT, thinking: "Let me count." });
  expect(events.map(({ text }) => text).join("")).toBe(TEXT);
});

test("tool calls come in the form that a later message takes", async () => {
  const { run } = await newOwner();
  const prompt = { ...PROMPT, tools: [{ name: "ring" }] };
  answer({ generate: () => ({ toolCalls: [{ id: "a", name: "ring", arguments: "{}" }] }) });
  const { tool_calls: toolCalls } = (await run({ ...REQUEST, prompt })).body;
  expect(toolCalls).toEqual([{ id: "a", name: "ring", arguments: "{}" }]);

  answer({ generate: () => ({ content: "Rung." }) });
  const turn = [
    { role: "assistant", content: "", toolCalls },
    { role: "tool", content: "ok", toolCallId: "a" },
  ];
  const next = await run({ ...REQUEST, prompt: { ...prompt, messages: [...prompt.messages, ...turn] } });
  expect(next.body.output).toBe("Rung.");
});

test("half an answer that a filter ended is an error, and is charged", async () => {
  const { run, charges } = await newOwner();
  answer({ generate: () => ({ content: "Half", finishReason: "content_filter", usage: FULL_USAGE }) });
  expect(await run()).toMatchObject({
    status: 502,
    body: { detail: expect.stringContaining("content filter") },
  });
  expect(await charges()).toEqual([{ cost: 0.004116, estimated: false }]);
});

test("a stream that the provider cuts ends in an error, and is charged as an estimate", async () => {
  const owner = await newOwner();
  const release = holdStream();
  const events = await owner.stream();
  await events.next();
  release("cut");

  expect(await remaining(events)).toEqual([{ event: "error", detail: expect.stringContaining("OpenAI") }]);
  const [charge] = await owner.charges();
  expect(charge.estimated).toBe(true);
  expect(charge.cost).toBeGreaterThan(0.004116);
});

test("a caller who hangs up is still charged what the call cost", async () => {
  const owner = await newOwner();
  const release = holdStream();
  const events = await owner.stream();
  await events.next();
  await events.return();
  // A round trip through the same server, by which time it has seen the connection close.
  await owner.user.api("GET", "/llm-models");
  release();

  await until(async () => (await owner.charges()).length > 0, "the charge");
  expect(await owner.charges()).toEqual([{ cost: 0.004116, estimated: false }]);
});

test.each([
  ["what it had written", PROMPT, (cost) => cost > 0 && cost < 0.001],
  [
    "its worst case, when it may have reasoned",
    { ...PROMPT, model: "gpt-5.5", parameters: { reasoningEffort: "high" } },
    (cost) => cost > 0.005,
  ],
])("stop_on_close ends the model's answer, which is charged %s", async (_name, prompt, isRight) => {
  const owner = await newOwner();
  const release = holdStream();
  const events = await owner.stream("&stop_on_close=true", { ...REQUEST, prompt });
  await events.next();
  await events.return();
  await owner.user.api("GET", "/llm-models");
  release();

  await until(async () => (await owner.charges()).length > 0, "the charge");
  expect(await owner.charges()).toEqual([{ cost: expect.toSatisfy(isRight), estimated: true }]);
});

test("64 calls at once never pass the account's limit", async () => {
  const { user, run, charges } = await newOwner();
  await stack.sql("update accounts set limit_override = 0.1 where user_id = $1", [user.id]);
  // No call ends until 16 are in flight, which reserves most of the limit.
  const { opened: crowded, open: release } = createGate();
  answer({
    async generate(_body, { index }) {
      if (index + 1 >= 16) release();
      await crowded;
      return { usage: FULL_USAGE };
    },
  });

  const statuses = (await Promise.all(Array.from({ length: 64 }, () => run()))).map(({ status }) => status);
  const spent = (await charges()).reduce((sum, { cost }) => sum + cost, 0);
  expect(new Set(statuses)).toEqual(new Set([200, 403]));
  expect(statuses.filter((status) => status === 200)).toHaveLength(provider.requests.length);
  expect(spent).toBeCloseTo(provider.requests.length * 0.004116, 10);
  expect(spent).toBeLessThanOrEqual(0.1);
  expect(spent).toBeGreaterThan(0.09);
});

test("keeping a version and running a session agree on what is the same prompt", async () => {
  const { user, task } = await newOwner();
  const [{ id }] = task.variants;
  async function keep() {
    const kept = await rowsOf(user.db.rpc("keep_version", { p_variant: id }));
    return (await rowsOf(user.db.from("variant_versions").select("version").eq("id", kept).single())).version;
  }
  await rowsOf(user.db.from("tasks").update({ response_format: "json" }).eq("id", task.id));
  const messages = [{ id: "first", role: "user", content: "In JSON: {question}" }];
  const variants = await rowsOf(user.db.from("variants").update({ messages }).eq("id", id).select());

  await runTask(user, { ...task, variants });
  expect(await rowsOf(user.db.from("variant_versions").select("version"))).toEqual([{ version: 1 }]);
  expect(await keep()).toBe(1);
  await rowsOf(user.db.from("variants").update({ response_format: "text" }).eq("id", id));
  expect([await keep(), await keep()]).toEqual([2, 2]);
});
