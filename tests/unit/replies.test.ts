import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { parseJson } from "../../supabase/functions/_shared/domain/exact-json.ts";
import { callModel } from "../../supabase/functions/_shared/llm/call-model.ts";
import { Client } from "../../supabase/functions/_shared/llm/client.ts";
import { GEMINI_SIGNATURE, geminiQuota } from "../support/dialects/dialects.ts";
import { completion, streamed } from "../support/dialects/server.ts";
import { ask, connect, messages, standIns, useDialects } from "../support/dialects/use-dialects.ts";

await useDialects();

const MODELS = {
  openai: "gpt-6-luna",
  anthropic: "claude-haiku-4-5",
  google: "gemini-3.8-flash",
  azure: "support",
  openrouter: "meta-llama/llama-4-scout",
  compatible: "qwen3:8b",
};
const usage = { prompt_tokens: 20, completion_tokens: 10 };
const CHARGED = { usage: { input: 20, output: 10, estimated: false } };
const LONG = "9007199254740993";

const whole = (message, finish_reason = "stop", rest = {}) => ({
  status: 200,
  body: { choices: [{ finish_reason, message, ...rest }], usage },
});
const ending = (finish_reason = "stop", rest = {}) => ({ choices: [{ finish_reason, ...rest }], usage });
const call = (id, name, given, index?) => ({
  tool_calls: [{ index, id, function: { name, arguments: given } }],
});

/** The attempt, with the pieces that were `shown` when the reply is a stream. */
async function attempt(reply, dialect = "compatible", isStreamed = reply.headers !== undefined) {
  standIns[dialect].reply = reply;
  const shown = [];
  const onText = isStreamed ? (text) => shown.push(text) : undefined;
  return { ...(await ask(await connect(dialect), MODELS[dialect], {}, onText)), shown };
}

describe.each(Object.keys(MODELS))("%s", (dialect) => {
  const bothWays = async (message, finishReason?) => [
    await attempt(whole(message, finishReason), dialect),
    await attempt(streamed(message, ending(finishReason)), dialect),
  ];

  test("content as a list of parts is read", async () => {
    const thinking = { type: "thinking", thinking: [{ type: "text", text: "Maybe 12?" }] };
    const content = [thinking, { type: "text", text: "1" }, { type: "text", text: "4" }];
    const [first, second] = await bothWays({ content });
    expect(first.reply).toEqual({ text: "14", thinking: "Maybe 12?", toolCalls: [], stopReason: "stop" });
    expect(second).toMatchObject({ reply: first.reply, shown: ["14"], charge: CHARGED });
  });

  test.each([`{"id":${LONG}}`, JSON.stringify(`{"id":${LONG}}`)])(
    "arguments %s keep every digit",
    async (given) => {
      const message = `{"tool_calls":[{"id":"a","function":{"name":"find","arguments":${given}}}]}`;
      const body = (field) => `{"choices":[{"finish_reason":"tool_calls","${field}":${message}}]}`;
      for (const reply of [{ status: 200, body: body("message") }, streamed(body("delta"))]) {
        const { text } = (await attempt(reply, dialect)).reply;
        expect(text.replace(/\s/g, "")).toBe(`{"tool_calls":[{"name":"find","arguments":{"id":${LONG}}}]}`);
      }
    },
  );

  test.each([
    ["error", "error"],
    ["content_filter", "content_filter"],
    ["content_filter: PROHIBITED_CONTENT", "content_filter"],
  ])("half an answer ended by %s is an error with that reason, and is charged", async (given, stopReason) => {
    const noMessage = await attempt(whole(undefined, given), dialect);
    for (const broken of [...(await bothWays({ content: "Half" }, given)), noMessage]) {
      expect(broken).toMatchObject({
        failure: { kind: "rejected", stopReason, message: expect.stringContaining(`(${given})`) },
        charge: CHARGED,
      });
    }
  });
});

describe("thinking", () => {
  test.each([
    { reasoning_content: "Maybe 12?", content: "14" },
    { reasoning: "Maybe 12?", content: "14" },
    { reasoning: "Maybe 12?", reasoning_content: "Maybe 12?", content: "14" },
    {
      content: [
        { type: "thinking", thinking: "Maybe 12?" },
        { type: "text", text: "14" },
      ],
    },
    { content: "<think>Maybe 12?</think>\n14" },
  ])("in %j is kept apart", async (message) => {
    const reply = { text: "14", thinking: "Maybe 12?" };
    expect(await attempt(whole(message))).toMatchObject({ reply });
    expect(await attempt(streamed(message, ending()))).toMatchObject({ reply, shown: ["14"] });
  });

  test.each([
    ["\n<think>Maybe 12?</think>\n\n<b>14</b>", "<b>14</b>"],
    ["Say <think> first", "Say <think> first"],
    ["<", "<"],
  ])("only the answer of %j is streamed, a character at a time", async (output, answer) => {
    const { reply, shown } = await attempt(
      streamed(...[...output].map((content) => ({ content })), ending()),
    );
    expect([reply.text, shown.join("")]).toEqual([answer, answer]);
  });

  test("thinking with only a closing tag is streamed as it comes, and is not in the reply's text", async () => {
    const output = "Maybe 12? No.\n</think>\n\n14";
    const { reply, shown } = await attempt(
      streamed(...[...output].map((content) => ({ content })), ending()),
    );
    expect(reply).toMatchObject({ text: "14", thinking: "Maybe 12? No." });
    expect(shown.join("")).toBe(output);
  });

  test("an unclosed block is a cut-off answer, whatever the finish reason", async () => {
    const { reply } = await attempt(completion("<think>Maybe 12"));
    expect(reply).toMatchObject({ text: "", thinking: "Maybe 12", stopReason: "length" });
  });

  test("a choice with no message is cut off when thinking took every token", async () => {
    expect((await attempt(whole(undefined, "length"), "google")).reply).toMatchObject({
      text: "",
      stopReason: "length",
    });
  });

  test("counts in an estimate of the usage", async () => {
    const { charge } = await attempt(completion(`<think>${"hm. ".repeat(100)}</think>14`, null));
    expect(charge.usage).toMatchObject({ output: 101, estimated: true });
  });
});

describe("streamed parallel tool calls stay apart", () => {
  const [OSLO, ROME] = ['{"city":"Oslo"}', '{"city":"Rome"}'];
  const inPieces = (index) => [
    ...[call("a", "weather", '{"city":', index), call(undefined, undefined, '"Oslo"}', index)],
    ...[call("b", "weather", "", index), call("b", "weather", ROME, index)],
  ];
  test.each([
    ["the same index", inPieces(0)],
    ["no index", inPieces(undefined)],
    ["one id and index", [call("a", "weather", OSLO, 0), call("a", "weather", ROME, 0)]],
    [
      "one id and index, in pieces that repeat the name",
      ["", OSLO, "", '{"city":', '"Rome"}', ""].map((piece) => call("a", "weather", piece, 0)),
    ],
    ["no index and no id", [call("", "weather", OSLO), call("", "weather", ROME)]],
    [
      "their pieces interleaved",
      [
        call("a", "weather", "", 0),
        call("b", "weather", "", 1),
        call(null, null, OSLO, 0),
        call(null, null, ROME, 1),
      ],
    ],
  ])("with %s", async (_case, chunks) => {
    const { reply } = await attempt(streamed(...chunks, ending("stop")), "google");
    expect(reply.stopReason).toBe("tool_calls");
    expect(JSON.parse(reply.text).tool_calls).toEqual([
      { name: "weather", arguments: { city: "Oslo" } },
      { name: "weather", arguments: { city: "Rome" } },
    ]);
  });

  test("with one id and two names, and each gets an id of its own", async () => {
    const { reply } = await attempt(
      streamed(call("c", "a", '{"x":1}', 0), call("c", "b", '{"x":2}', 0), ending()),
    );
    expect(reply.toolCalls).toMatchObject([
      { id: "c", name: "a", arguments: '{"x":1}' },
      { id: "call_2", name: "b", arguments: '{"x":2}' },
    ]);
  });
});

describe("a 200 that cannot be read is final, and charged", () => {
  test.each([
    [
      "content of an unknown shape",
      whole({ content: { answer: 14 } }),
      "message.content has an unknown shape",
    ],
    ["a part of an unknown type", whole({ content: [{ type: "tool_use" }] }), "has an unknown shape"],
    ["a choice with no message", whole(undefined), "no message"],
    ["a call with no name", whole(call("a", "", "{}")), "no name"],
    ["no choices", { status: 200, body: { choices: [], usage } }, "no message"],
    [
      "a chunk of an unknown shape",
      streamed(ending("stop", { delta: { content: { a: 1 } } })),
      "unknown shape",
    ],
  ])("as reported, for %s", async (_case, reply, problem) => {
    expect(await attempt(reply)).toMatchObject({
      failure: { kind: "rejected", message: expect.stringContaining(problem) },
      charge: CHARGED,
      shown: [],
    });
  });

  test.each([
    ["a web page", { status: 200, body: "<html>Sign in</html>" }],
    ["half a body", { status: 200, body: '{"choices":[{"mess' }],
    ["other JSON", { status: 200, body: { hello: "world" } }],
    ["a stream with no end", streamed({ content: "Half" })],
  ])("at its worst case, for %s", async (_case, reply) => {
    expect(await attempt(reply)).toMatchObject({ failure: { kind: "rejected" }, charge: { lost: true } });
  });
});

describe("an error inside a 200", () => {
  const error = { code: 502, message: "Upstream ended." };

  test("is free and worth retrying before any of the answer", async () => {
    for (const reply of [{ status: 200, body: { error } }, streamed({ error })]) {
      const { failure, charge } = await attempt(reply, "openrouter");
      expect(failure).toMatchObject({
        kind: "transient",
        message: "OpenRouter answered 502: Upstream ended.",
      });
      expect(charge).toEqual({ lease_id: "lease" });
    }
  });

  test("is final and charged after some of it", async () => {
    const half = { content: "Half" };
    for (const reply of [whole(half, "error", { error }), streamed(half, { error })]) {
      expect(await attempt(reply, "openrouter")).toMatchObject({
        failure: { kind: "rejected", message: "OpenRouter broke off the answer (error): Upstream ended." },
        charge: { usage: { output: expect.toSatisfy((tokens) => tokens > 0) } },
      });
    }
  });

  test("pauses when the funds ran out on the way", async () => {
    const reply = streamed({ content: "Half" }, { error: { code: 402, message: "Insufficient credits." } });
    expect((await attempt(reply, "openrouter")).failure.kind).toBe("quota");
  });
});

test.each([
  ["google", "function_call_filter: MALFORMED_FUNCTION_CALL", { failure: { stopReason: "error" } }],
  ["compatible", "abort", { failure: { stopReason: "error" } }],
  ["compatible", "model_length", { reply: { stopReason: "length" } }],
])("%s's own finish reason %s is understood", async (dialect, reason, meant) => {
  expect(await attempt(whole({ content: "Half" }, reason), dialect)).toMatchObject(meant);
});

test("a server that answers a stream whole is read", async () => {
  const answered = await attempt(completion("<think>Hm.</think>14"), "compatible", true);
  expect(answered).toMatchObject({ reply: { text: "14" }, shown: ["14"] });
});

test.each([undefined, () => {}])("a body that stalls times out (streamed: %s)", async (onText) => {
  const server = createServer((_request, response) => response.write("data: {"));
  await once(server.listen({ host: "127.0.0.1", port: 0 }), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const client = new Client(`http://127.0.0.1:${server.address().port}`, "key");
  const lease = { id: "lease", connection: { ...(await connect("compatible")), client } };
  expect(await callModel(lease, { model: "qwen3:8b", messages }, 0.3, onText)).toMatchObject({
    failure: { kind: "timeout" },
    charge: { lost: true },
  });
});

test.each([
  ["55.2s", 55_200],
  ["1m4s", 64_000],
  ["350.5ms", 351],
])("Gemini's wait of %s for a minute's quota is read from the body", async (wait, retryAfterMs) => {
  const { failure } = await attempt(standIns.google.failure(...geminiQuota("PerMinute", wait)), "google");
  expect(failure).toMatchObject({ kind: "rate_limit", retryAfterMs });
});

test.each([
  ["rejected", 500, "server_error", "Failed to parse input at pos 22: {"],
  ["rejected", 400, "exceed_context_size_error", "request (3031 tokens) exceeds the available context size"],
  ["transient", 503, "unavailable_error", "Loading model"],
])("llama.cpp's error is %s for %i %s", async (kind, code, type, message) => {
  const { failure } = await attempt({ status: code, body: { error: { code, type, message } } });
  expect(failure).toMatchObject({ kind, message: expect.stringContaining(message) });
});

test("OpenRouter's 403 for a flagged input fails that row alone", async () => {
  const { failure } = await attempt(
    standIns.openrouter.failure(403, "Your input was flagged."),
    "openrouter",
  );
  expect(failure.kind).toBe("rejected");
});

describe("a tool call in the messages", () => {
  async function sentCall(dialect, toolCalls) {
    const answers = toolCalls.map(({ id }) => ({ role: "tool", content: "Rain.", toolCallId: id }));
    const turn = [...messages, { role: "assistant", content: "", toolCalls }, ...answers];
    standIns[dialect].reply = undefined;
    expect((await ask(await connect(dialect), MODELS[dialect], { messages: turn })).failure).toBeUndefined();
    return standIns[dialect].requests.at(-1).body.messages[1].tool_calls[0];
  }
  const typed = { id: "a", name: "weather", arguments: "{}" };
  const wire = { id: "a", type: "function", function: { name: "weather", arguments: "{}" } };

  test("gets Gemini's placeholder when the user wrote it", async () => {
    const google = { thought_signature: "skip_thought_signature_validator" };
    expect(await sentCall("google", [typed])).toEqual({ ...wire, extra_content: { google } });
  });

  test("goes back to Gemini with the signature that it came with, and to others without", async () => {
    const signed = { ...wire, extra_content: { google: { thought_signature: GEMINI_SIGNATURE } } };
    for (const given of [whole({ tool_calls: [signed] }), streamed({ tool_calls: [signed] }, ending())]) {
      const { reply } = await attempt(given, "google");
      expect(reply.text).not.toContain(GEMINI_SIGNATURE);
      expect(await sentCall("google", reply.toolCalls)).toEqual(signed);
      expect(await sentCall("openai", reply.toolCalls)).toEqual(wire);
    }
  });
});

test("a long integer in a schema is sent with every digit", async () => {
  const format = { type: "schema", name: "response", schema: parseJson(`{"const":${LONG}}`) };
  await ask(await connect("compatible"), MODELS.compatible, { format });
  expect(standIns.compatible.requests[0].raw).toContain(`{"const":${LONG}}`);
});
