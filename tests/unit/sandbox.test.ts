import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { createSandbox } from "../../supabase/local/sandbox/app.ts";
import { SANDBOX_MODELS } from "../../supabase/local/sandbox/models.ts";
import { composeReply } from "../../supabase/local/sandbox/reply.ts";
import { endText } from "../../supabase/local/sandbox/tokens.ts";
import { findTopics } from "../../supabase/local/sandbox/topics.ts";

const sandbox = createSandbox();
const client = new OpenAI({
  apiKey: "any key",
  baseURL: "http://127.0.0.1/v1",
  maxRetries: 0,
  fetch: async (url, init) => sandbox.request(url, init),
});

const QUESTION = "My replacement card has not arrived. Can I get a refund for the delivery fee?";
const request = { model: "sandbox-small", messages: [{ role: "user", content: QUESTION }] };
const complete = (extra = {}) => client.chat.completions.create({ ...request, ...extra });
const answer = async (extra = {}) => (await complete(extra)).choices[0].message.content;
const withSchema = (schema) => ({
  response_format: { type: "json_schema", json_schema: { name: "out", schema } },
});

describe.concurrent("the sandbox provider", () => {
  test.each([
    ["Is it spam, praise or refund? Reply with the label only.", "refund"],
    ["Reply with one label.\n\nlogin: passwords\npost: delivery and cards\nother: anything else", "post"],
  ])("answers with a label when it is offered some: %s", async (content, label) => {
    expect(await answer({ messages: [{ role: "system", content }, ...request.messages] })).toBe(label);
  });

  test("lists its two models", async () => {
    const { data } = await client.models.list();
    expect(data.map((model) => model.id)).toEqual(["sandbox-small", "sandbox-large"]);
  });

  test("gives the same request the same answer, about the request's subject", async () => {
    const [first, second] = await Promise.all([answer(), answer()]);
    expect(second).toBe(first);
    expect(first).toMatch(/replacement card|refund|delivery fee/);
  });

  test("answers differently for another system prompt, model or temperature", async () => {
    const answers = await Promise.all([
      answer(),
      answer({ messages: [{ role: "system", content: "Be brief." }, ...request.messages] }),
      answer({ model: "sandbox-large" }),
      answer({ temperature: 0.2 }),
    ]);
    expect(new Set(answers).size).toBe(4);
  });

  test("reads content given as parts, and answers an empty message", async () => {
    const parts = [{ role: "user", content: [{ type: "text", text: QUESTION }] }];
    expect(await answer({ messages: parts })).toBe(await answer());
    expect(await answer({ messages: [{ role: "user", content: "" }] })).toContain("your request");
  });

  test("counts four characters to a token", async () => {
    const { usage, choices } = await complete();
    expect(choices[0].finish_reason).toBe("stop");
    expect(usage.prompt_tokens).toBe(23);
    expect(usage.completion_tokens).toBe(Math.ceil(choices[0].message.content.length / 4));
    expect(usage.total_tokens).toBe(23 + usage.completion_tokens);
  });

  test.each(["max_completion_tokens", "max_tokens"])("cuts the answer at %s", async (cap) => {
    const [whole, cut] = await Promise.all([answer(), complete({ [cap]: 5 })]);
    expect(cut.choices[0]).toMatchObject({
      finish_reason: "length",
      message: { content: whole.slice(0, 20) },
    });
    expect(cut.usage.completion_tokens).toBe(5);
  });

  test("ends before the earliest stop sequence", async () => {
    const [whole, stopped] = await Promise.all([answer(), complete({ stop: ["absent", ".", "“"] })]);
    expect(stopped.choices[0]).toMatchObject({
      finish_reason: "stop",
      message: { content: whole.split("“")[0] },
    });
  });

  test("answers json_object with an object, and json_schema with a value that fits", async () => {
    expect(JSON.parse(await answer({ response_format: { type: "json_object" } }))).toHaveProperty("answer");
    const schema = { type: "object", properties: { kind: { const: "card" }, urgent: { type: "boolean" } } };
    expect(JSON.parse(await answer(withSchema(schema)))).toEqual({
      kind: "card",
      urgent: expect.any(Boolean),
    });
  });

  test.each([true, false])("streams the same answer, with include_usage %s", async (includeUsage) => {
    const whole = await complete();
    const chunks = [];
    for await (const chunk of await complete({
      stream: true,
      stream_options: { include_usage: includeUsage },
    })) {
      chunks.push(chunk);
    }
    const choices = chunks.flatMap((chunk) => chunk.choices);
    expect(choices.length).toBeGreaterThan(10);
    expect(choices.map((choice) => choice.delta.content ?? "").join("")).toBe(
      whole.choices[0].message.content,
    );
    expect(choices.at(-1).finish_reason).toBe("stop");
    expect(chunks.at(-1).usage).toEqual(includeUsage ? whole.usage : undefined);
  });

  test.each([
    [{ model: "gpt-6-luna" }, 404, "model"],
    [{ messages: [] }, 400, "messages"],
    [{ max_completion_tokens: 0 }, 400, "max_completion_tokens"],
    [withSchema({ $ref: "#/$defs/absent" }), 400, "response_format"],
  ])("refuses %j", async (extra, status, param) => {
    await expect(complete(extra)).rejects.toMatchObject({ status, param, type: "invalid_request_error" });
  });

  test("refuses a body that is not JSON", async () => {
    const response = await sandbox.request("/v1/chat/completions", { method: "POST", body: "{" });
    expect(response.status).toBe(400);
    expect((await response.json()).error.message).toBe("The request body must be a JSON object.");
  });
});

test.each(SANDBOX_MODELS)("$id varies its answers and plans a delay of 80 to 400 ms", (model) => {
  const replies = Array.from({ length: 100 }, (_, seed) => composeReply({ ...request, seed }, model));
  expect(new Set(replies.map((reply) => reply.content)).size).toBeGreaterThan(95);
  expect(replies.filter(({ delayMs }) => delayMs < 80 || delayMs > 400)).toEqual([]);
});

test.each([
  [QUESTION, ["replacement card", "delivery fee", "arrived", "refund"]],
  ["red, green, blue, pink, grey, teal, teal", ["teal", "red", "green", "blue", "pink"]],
  ["<note>Überweisung fehlt</note> 42", ["Überweisung fehlt"]],
  ["返金をお願いします。", ["返金をお願いします"]],
])("the topics of %j", (text, topics) => {
  expect(findTopics(text)).toEqual(topics);
});

test("the token cap never splits a character", () => {
  expect(endText("abc😀def", null, 1)).toEqual({ content: "abc", finishReason: "length" });
});
