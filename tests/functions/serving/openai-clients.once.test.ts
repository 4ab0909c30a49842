import OpenAI from "openai";
import { expect, test } from "vitest";
import { dataUrl, filePartsOf, png } from "../../support/attachments.ts";
import { callApi } from "../../support/requests.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, generations } = await useProduct();
const user = await stack.signUp();
const { token } = await callApi(user, "POST", "/api-keys", { scope: "run" });
const client = new OpenAI({ baseURL: `${stack.url}/functions/v1/api/v1`, apiKey: token });

const save = async (messages, fields = {}) =>
  (await callApi(user, "POST", "/prompts/saved", { prompt_title: "Chat", messages, ...fields })).id;
const id = await save([{ role: "history", content: "{chat}" }]);
const asking = (content, fields = {}) => ({
  model: `prompt:${id}`,
  messages: [{ role: "user", content }],
  ...fields,
});
const callsOf = (search) => callApi(user, "GET", `/prompts/saved/${id}/calls?search=${search}`);
const WEATHER = {
  type: "function",
  function: { name: "weather", parameters: { type: "object", properties: { city: { type: "string" } } } },
};

test("messages fill the history or follow the prompt, with pictures, and the call takes feedback at once", async () => {
  const picture = { type: "image_url", image_url: { url: dataUrl(png()) } };
  const answer = await client.chat.completions.create(
    asking([{ type: "text", text: "What is {this}?" }, picture], { max_tokens: 900 }),
  );
  await client.post(`${stack.url}/functions/v1/api/calls/${answer.id}/feedback`, {
    body: { score: 0, correction: "Grey" },
  });
  expect(answer).toMatchObject({
    object: "chat.completion",
    model: `prompt:${id}@1`,
    choices: [{ index: 0, finish_reason: "stop" }],
  });
  expect(answer.usage.total_tokens).toBe(answer.usage.prompt_tokens + answer.usage.completion_tokens);
  expect([generations()[0].max_completion_tokens, filePartsOf(generations()[0])]).toMatchObject([
    900,
    [picture],
  ]);
  expect(await callsOf(answer.id)).toMatchObject([{ feedback_score: 0, correction: "Grey" }]);

  const templated = await save([{ role: "system", content: "Serve {shop}." }]);
  await client.chat.completions.create(
    asking("Hello", { model: `prompt:${templated}@1`, variables: { shop: "Acme" } }),
  );
  expect(generations()[1].messages).toEqual([
    { role: "system", content: "Serve Acme." },
    { role: "user", content: "Hello" },
  ]);
  expect((await client.models.list()).data.map((model) => model.id)).toEqual([
    `prompt:${id}`,
    `prompt:${templated}`,
  ]);
});

test("a stream gives text, tool calls and usage, and the client's answer to a call goes back", async () => {
  provider.script(({ messages }) =>
    messages.length === 1
      ? { toolCalls: ["Oslo", "Rome"].map((city) => ({ name: "weather", arguments: { city } })) }
      : { content: "It is mild in both." },
  );
  const request = asking("Weather?", {
    tools: [WEATHER],
    tool_choice: "required",
    stream_options: { include_usage: true },
  });
  const { choices, usage } = await client.chat.completions.stream(request).finalChatCompletion();
  const [{ message, finish_reason }] = choices;
  expect([finish_reason, message.tool_calls.map((call) => JSON.parse(call.function.arguments).city)]).toEqual(
    ["tool_calls", ["Oslo", "Rome"]],
  );
  expect([usage.total_tokens > 0, generations()[0].tool_choice]).toEqual([true, "required"]);

  const answers = message.tool_calls.map((call) => ({
    role: "tool",
    tool_call_id: call.id,
    content: "mild",
  }));
  const next = client.chat.completions.stream({
    ...request,
    tool_choice: "auto",
    messages: [...request.messages, message, ...answers],
  });
  expect(await next.finalContent()).toBe("It is mild in both.");
});

test("a client that leaves a stream stops the provider's call, which is recorded once with an estimate", async () => {
  let release;
  provider.script(() => ({
    content: "word ".repeat(40),
    midStream: new Promise((resolve) => (release = resolve)),
  }));
  const stream = await client.chat.completions.create(asking("Leaving", { stream: true }));
  await stream[Symbol.asyncIterator]().next();
  stream.controller.abort();
  await new Promise((resolve) => setTimeout(resolve, 1000));
  release();
  await expect.poll(() => callsOf("Leaving")).toMatchObject([{ stop_reason: "stopped" }]);
  const [record] = await stack.sql(
    "select estimated, output_tokens from usage_records where user_id = $1 order by id desc",
    [user.id],
  );
  expect([record.estimated, record.output_tokens > 0]).toEqual([true, true]);
});

test.each([
  [
    "the provider's 400, on a stream",
    { status: 400, error: { message: "Too long." } },
    { stream: true },
    OpenAI.BadRequestError,
    /Too long/,
    1,
  ],
  [
    "a billed failure",
    { content: "Half", finishReason: "content_filter" },
    {},
    OpenAI.BadRequestError,
    /content filter/,
    1,
  ],
  [
    "a spent quota",
    { status: 429, error: { type: "insufficient_quota", message: "No quota." } },
    {},
    OpenAI.InternalServerError,
    /No quota/,
    1,
  ],
  ["a rate limit", { status: 429, headers: { "retry-after": "0" } }, {}, OpenAI.RateLimitError, /429/, 3],
  ["an unknown model", undefined, { model: "gpt-6-luna" }, OpenAI.NotFoundError, /prompt:ID/, 0],
  [
    "a link to a picture",
    undefined,
    asking([{ type: "image_url", image_url: { url: "https://example.test/a.png" } }]),
    OpenAI.BadRequestError,
    /fetches no address/,
    0,
  ],
])(
  "%s is the client's own error, and is retried only where that is free and may help",
  async (_, reply, fields, type, message, calls) => {
    provider.script(() => reply);
    const error = await client.chat.completions.create(asking("Hello", fields)).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(type);
    expect([error.error.message, provider.requests.length]).toEqual([expect.stringMatching(message), calls]);
  },
);

test.each([429, 500])("a %i after a paid turn is not one that a client tries again", async (status) => {
  const turns = await save([{ role: "turns", content: "{questions}" }]);
  provider.script(({ messages }) =>
    messages.length > 1 ? { status, headers: { "retry-after": "0" } } : undefined,
  );
  const request = { model: `prompt:${turns}`, messages: [], variables: { questions: '["One", "Two"]' } };
  await expect(client.chat.completions.create(request)).rejects.toThrow(OpenAI.BadRequestError);
  expect(generations()).toHaveLength(2);
});
