import { EventSourceParserStream } from "eventsource-parser/stream";
import { dataUrl, declare, png } from "../support/attachments.ts";
import { callApi } from "../support/requests.ts";
import { createTask, runTask } from "../support/runs.ts";
import { INTENTS, promptOf, ROWS } from "./support/banking.ts";
import { expect, IS_OWN_SERVER, test } from "./support/fixtures.ts";
import { CONTEXT_TOKENS } from "./support/llama-server.ts";

const asking = (content, parameters) => promptOf([{ role: "user", content }], parameters);
const schemaOf = (intent) =>
  JSON.stringify({
    type: "object",
    properties: { intent },
    required: ["intent"],
    additionalProperties: false,
  });

/** One row, through the queue, in a response format. */
async function resultOf(user, prompt, format = {}) {
  const evaluators = [{ name: "JSON", type: "json" }];
  const task = await createTask(user, { prompts: [prompt], rows: [ROWS[0]], evaluators });
  await user.db.from("tasks").update(format).eq("id", task.id).throwOnError();
  return (await runTask(user, task)).results[0];
}

test("a streamed call comes in pieces, and one that is cut off says so", async ({ stack, user, calls }) => {
  const task = await createTask(user);
  const prompt = asking("Tell a long story about {hero}.", { maxTokens: 20 });
  const response = await fetch(`${stack.url}/functions/v1/api/tasks/${task.id}/run-prompt?stream=true`, {
    method: "POST",
    headers: { authorization: `Bearer ${user.token}`, "content-type": "application/json" },
    body: JSON.stringify({ prompt, variable_values: { hero: "a lighthouse keeper" } }),
  });
  const events = [];
  const stream = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());
  for await (const { event, data } of stream) events.push({ event, ...JSON.parse(data) });

  const done = events.pop();
  expect(calls).toMatchObject([{ body: { stream: true } }]);
  expect(events.length).toBeGreaterThan(1);
  expect(done).toMatchObject({
    event: "done",
    output: events.map(({ text }) => text).join(""),
    stop_reason: "length",
    usage: { input_tokens: calls[0].usage.prompt_tokens, output_tokens: 20, estimated: false },
  });
});

test("a conversation is played against the model's own replies", async ({ user, calls }) => {
  const prompt = promptOf([{ role: "turns", content: "{questions}" }], { maxTokens: 24 });
  const rows = [{ questions: JSON.stringify(["My name is Tom.", "What is my name?"]) }];
  const evaluators = [{ name: "Remembers", type: "contains", options: { text: "Tom" } }];
  const [{ output, steps, input_tokens }] = (
    await runTask(user, await createTask(user, { prompts: [prompt], rows, evaluators }))
  ).results;
  console.log(steps.map(({ role, content }) => `${role}: ${content}`).join("\n"));
  expect(steps.at(-1).content).toBe(output);
  expect(calls[1].body.messages.map(({ content }) => content)).toEqual([
    "My name is Tom.",
    steps[0].content,
    "What is my name?",
  ]);
  expect(input_tokens).toBe(calls[0].usage.prompt_tokens + calls[1].usage.prompt_tokens);
});

test("a response schema is obeyed", async ({ user }) => {
  const format = { response_format: "schema", response_schema: schemaOf({ type: "string", enum: INTENTS }) };
  const { output } = await resultOf(user, asking("Name the intent of: {text}", { maxTokens: 100 }), format);
  expect(INTENTS).toContain(JSON.parse(output).intent);
});

test("JSON is asked for in a way that the server enforces", async ({ user }) => {
  const prompt = asking("Answer in a sentence, not in JSON: {text}");
  expect((await resultOf(user, prompt, { response_format: "json" })).output).toMatch(/^\s*\{/);
});

if (IS_OWN_SERVER) {
  test("its model, which has no projector, is known not to see", async ({ user }) => {
    const task = await createTask(user, { prompts: [asking("{photo}")], rows: [{ photo: dataUrl(png()) }] });
    await expect(runTask(user, await declare(user, task, { photo: "image" }))).rejects.toThrow(
      "cannot see images",
    );
  });

  test("its model is listed with no price, and with thinking that can be turned off", async ({ user }) => {
    expect((await callApi(user, "GET", "/llm-models")).find((model) => model.default)).toMatchObject({
      provider: "real",
      price: null,
      rules: { reasoning_efforts: expect.arrayContaining(["none"]) },
    });
  });

  test("a prompt that overflows the context fails once, with the server's reason", async ({
    user,
    calls,
  }) => {
    const { error } = await resultOf(user, asking(`${"hello ".repeat(CONTEXT_TOKENS)}{text}`));
    expect(error).toContain("exceeds the available context size");
    expect(calls).toHaveLength(1);
  });

  test("a schema that the server cannot enforce fails once", async ({ user, calls }) => {
    const format = {
      response_format: "schema",
      response_schema: schemaOf({ type: "string", pattern: "^\\d+$" }),
    };
    const { error } = await resultOf(user, asking("{text}", { maxTokens: 30 }), format);
    expect(error).toContain("Failed to parse input");
    expect(calls).toHaveLength(1);
  });
}
