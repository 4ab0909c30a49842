import { APIConnectionError, APIConnectionTimeoutError } from "openai";
import { expect, test, vi } from "vitest";
import { createGate } from "../support/gate.ts";
import { useProvider } from "../support/provider/use-provider.ts";

const { provider, client, complete } = await useProvider();

test("echoes the last user message, counts usage and records the request", async () => {
  const completion = await complete({ temperature: 0.3 });
  expect(completion.choices).toMatchObject([
    { finish_reason: "stop", message: { content: "echo: hello there", refusal: null } },
  ]);
  expect(completion.usage).toMatchObject({ prompt_tokens: 6, completion_tokens: 5, total_tokens: 11 });
  expect(provider.requests).toMatchObject([
    { status: 200, body: { temperature: 0.3 }, headers: { authorization: `Bearer ${provider.apiKey}` } },
  ]);
});

test("checks the key on both routes", async () => {
  const options = { headers: { authorization: "Bearer sk-wrong" } };
  await expect(complete({}, options)).rejects.toMatchObject({ status: 401, code: "invalid_api_key" });
  await expect(client.models.list(options)).rejects.toMatchObject({ status: 401, code: "invalid_api_key" });
});

test("lists the models that it serves, with their shutdown dates", async () => {
  const { data } = await client.models.list();
  const dates = Object.fromEntries(data.map((model) => [model.id, model.shutdown_date]));
  expect(dates).toMatchObject({ "gpt-4.1-mini": "2027-01-14", "gpt-6-luna": null });
  expect(dates).not.toHaveProperty("gpt-5");
});

test("refuses an unknown path and a body that is not JSON", async () => {
  await expect(client.get("/responses")).rejects.toMatchObject({ status: 404 });
  const headers = { authorization: `Bearer ${provider.apiKey}` };
  const response = await fetch(`${provider.url}/chat/completions`, { method: "POST", headers, body: "{" });
  expect(response.status).toBe(400);
  expect(await response.json()).toEqual({
    error: {
      message: expect.stringContaining("JSON"),
      type: "invalid_request_error",
      param: null,
      code: null,
    },
  });
});

test("cuts the echo at the token cap or a stop sequence", async () => {
  const capped = await complete({ max_completion_tokens: 2 });
  expect(capped.choices).toMatchObject([{ finish_reason: "length", message: { content: "echo: he" } }]);
  expect((await complete({ stop: " there" })).choices[0].message.content).toBe("echo: hello");
});

test("spends a low cap on reasoning, and bills the empty answer", async () => {
  const { choices, usage } = await complete({ model: "gpt-6-luna", max_completion_tokens: 512 });
  expect(choices).toMatchObject([{ finish_reason: "length", message: { content: "" } }]);
  expect(usage).toMatchObject({
    completion_tokens: 512,
    completion_tokens_details: { reasoning_tokens: 512 },
  });
});

test("validates before it runs the script, and numbers calls by arrival", async () => {
  const script = vi.fn(async (_body, { index }) => (index === 1 ? { content: "scripted" } : undefined));
  provider.script(script);
  await expect(complete({ top_k: 1 })).rejects.toMatchObject({ status: 400 });
  expect(script).not.toHaveBeenCalled();
  expect((await complete()).choices[0].message.content).toBe("scripted");
  expect((await complete()).choices[0].message.content).toBe("echo: hello there");
  expect(provider.requests.map((request) => request.status)).toEqual([400, 200, 200]);
});

test.each([
  [{ content: "one two\n\nthree " }, { content: "one two\n\nthree " }, "stop"],
  [{ refusal: "I cannot." }, { content: null, refusal: "I cannot." }, "stop"],
  [{ content: null, finishReason: "content_filter" }, { content: null }, "content_filter"],
  [
    { toolCalls: [{ name: "look_up", arguments: { id: 1 } }] },
    { content: null, tool_calls: [{ id: "call_1", function: { name: "look_up", arguments: '{"id":1}' } }] },
    "tool_calls",
  ],
])("sends %j whole and streamed", async (reply, message, finishReason) => {
  provider.script(() => reply);
  const streamed = await client.chat.completions
    .stream({ model: "gpt-4o", messages: [{ role: "user", content: "hello" }] })
    .finalChatCompletion();
  for (const { choices } of [await complete(), streamed]) {
    expect(choices).toMatchObject([{ message, finish_reason: finishReason }]);
  }
});

test("reports scripted usage with its details, or none", async () => {
  provider.script(() => ({
    usage: { prompt: 100, completion: 50, cached: 60, cacheWrite: 10, reasoning: 30 },
  }));
  expect((await complete()).usage).toEqual({
    prompt_tokens: 100,
    completion_tokens: 50,
    total_tokens: 150,
    prompt_tokens_details: { cached_tokens: 60, cache_write_tokens: 10 },
    completion_tokens_details: { reasoning_tokens: 30 },
  });
  provider.script(() => ({ usage: null }));
  expect(await complete()).not.toHaveProperty("usage");
});

test.each([
  [{ include_usage: true }, [{ choices: [], usage: { total_tokens: 11 } }]],
  [undefined, []],
])("streams usage only when asked: %j", async (options, expected) => {
  const withUsage = [];
  for await (const chunk of await complete({ stream: true, stream_options: options })) {
    if (chunk.usage) withUsage.push(chunk);
  }
  expect(withUsage).toMatchObject(expected);
});

test.each([
  [{ status: 429 }, { code: "rate_limit_exceeded" }],
  [
    { status: 429, error: { type: "insufficient_quota" } },
    { type: "insufficient_quota", code: null },
  ],
  [{ status: 503 }, { code: "server_is_overloaded" }],
  [{ status: 502, body: "<h1>Bad gateway</h1>" }, { message: "502 <h1>Bad gateway</h1>" }],
])("fails with %j", async (reply, expected) => {
  provider.script(() => ({ ...reply, headers: { "Retry-After": "3" } }));
  const error = await complete().catch((caught) => caught);
  expect(error).toMatchObject({ status: reply.status, ...expected });
  expect(error.headers.get("retry-after")).toBe("3");
});

test("drops a connection, or leaves it hanging", async () => {
  provider.script(() => ({ drop: true }));
  await expect(complete()).rejects.toBeInstanceOf(APIConnectionError);
  expect(provider.requests).toMatchObject([{ status: null }]);
  provider.script(() => ({ hang: true }));
  await expect(complete({}, { timeout: 200 })).rejects.toBeInstanceOf(APIConnectionTimeoutError);
});

test("holds a reply back for its delay", async () => {
  provider.script(() => ({ delayMs: 600_000 }));
  await expect(complete({}, { timeout: 200 })).rejects.toBeInstanceOf(APIConnectionTimeoutError);
});

test("answers a script that throws with its error", async () => {
  provider.script(() => JSON.parse("{"));
  await expect(complete()).rejects.toMatchObject({
    status: 500,
    message: expect.stringContaining("SyntaxError"),
  });
});

test("measures the peak of open calls, until it is reset", async () => {
  const { opened: allArrived, open: release } = createGate();
  provider.script(async (_body, { index }) => {
    if (index === 19) release();
    await allArrived;
    return { content: "held" };
  });
  await Promise.all(Array.from({ length: 20 }, () => complete()));
  await complete();
  expect(provider.peakConcurrency).toBe(20);

  provider.reset();
  expect((await complete()).choices[0].message.content).toBe("echo: hello there");
  expect([provider.requests.length, provider.peakConcurrency]).toEqual([1, 1]);
});
