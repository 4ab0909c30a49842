import { readdirSync, readFileSync } from "node:fs";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { priceListMigration } from "../../scripts/lib/price-list.mjs";
import { guessRules } from "../../supabase/functions/_shared/domain/models/model.ts";
import { DEFAULT_PARAMETERS } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { callModel } from "../../supabase/functions/_shared/llm/call-model.ts";
import { Client } from "../../supabase/functions/_shared/llm/client.ts";
import { rulesFor } from "../../supabase/functions/_shared/llm/dialect.ts";
import { listingOf, liveModels } from "../../supabase/functions/_shared/llm/live-models.ts";
import { buildRequest } from "../../supabase/functions/_shared/llm/request.ts";
import { judgeParameters, judgeQuestion } from "../../supabase/functions/_shared/services/calls/judge.ts";
import { LOCAL_MODELS, OPENROUTER_MODELS } from "../support/dialects/model-lists.ts";
import { startDialect } from "../support/dialects/server.ts";

const standIns = [];
afterAll(() => Promise.all(standIns.map((standIn) => standIn.close())));

/** Each has a key of its own, so none finds another's list in the cache. */
async function serve(dialect, listed, named = []) {
  const standIn = await startDialect(dialect, `key-${crypto.randomUUID()}`, listed);
  standIns.push(standIn);
  const { apiKey, url } = standIn;
  return { standIn, name: dialect, dialect, models: named, apiKey, client: new Client(url, apiKey) };
}

/** What reaches the provider, which must accept it. */
async function sent(connection, model, { format = { type: "text" }, ...parameters } = {}) {
  const messages = [{ role: "user", content: "Answer in JSON." }];
  const question = { messages, parameters: { ...DEFAULT_PARAMETERS, ...parameters }, tools: [], format };
  const request = buildRequest(question, connection, model, undefined, await listingOf(connection, model));
  const { failure } = await callModel(
    { id: "lease", connection, inputBound: 400, outputBound: 512 },
    request,
    30,
  );
  expect(failure).toBeUndefined();
  return connection.standIn.requests.at(-1).body;
}

const idsOf = (...ids) => ids.map((id) => ({ id }));
const EVERYTHING = { topP: 0.9, frequencyPenalty: 0.1, stopSequences: ["END"], seed: 7, maxTokens: 900 };
const JSON_MODE = { format: { type: "json" } };
const SCHEMA = { format: { type: "schema", name: "response", schema: { type: "object", required: ["a"] } } };

describe("OpenRouter", async () => {
  const router = await serve("openrouter", OPENROUTER_MODELS);

  test.each([
    ["openai/gpt-6-luna", { max_tokens: 900, seed: 7, reasoning: { effort: "none" } }],
    ["openai/gpt-5.5-pro", { max_tokens: 900, reasoning: { effort: "medium" } }],
    ["anthropic/claude-haiku-4.5", { max_tokens: 900, temperature: 0.7, stop: ["END"] }],
    ["new/plain", { max_tokens: 800, temperature: 0.7 }],
  ])("%s is sent only what the list names", async (model, fields) => {
    const provider = { require_parameters: true };
    expect(await sent(router, model, EVERYTHING)).toEqual({
      model,
      messages: expect.any(Array),
      provider,
      ...fields,
    });
  });

  test("a format that a model does not take is asked for in words", async () => {
    for (const [model, asked, type] of [
      ["new/plain", JSON_MODE, undefined],
      ["new/plain", SCHEMA, undefined],
      ["new/json:free", JSON_MODE, "json_object"],
      ["new/json:free", SCHEMA, undefined],
      ["openai/gpt-6-luna", SCHEMA, "json_schema"],
    ]) {
      const { response_format, messages } = await sent(router, model, asked);
      expect([response_format?.type, messages.length]).toEqual([type, type ? 1 : 2]);
    }
  });

  test("its prices are read exactly, and one that varies or is not by the token is unknown", async () => {
    const quotes = Object.fromEntries((await liveModels(router)).map(({ id, quote }) => [id, quote]));
    expect(quotes).toEqual({
      "openai/gpt-6-luna": { input: 0.15, output: 0.5, cached_input: 0.01 },
      "new/plain": { input: 3, output: 7 },
      "new/json:free": { input: 0, output: 0 },
      "new/search": {},
      "openrouter/auto": {},
    });
  });

  test("the list is read once for calls that start together, also for a model named by hand, and outlives an outage", async () => {
    const named = await serve("openrouter", OPENROUTER_MODELS, idsOf("new/plain"));
    const [[model]] = await Promise.all([
      liveModels(named),
      liveModels(named),
      listingOf(named, "new/plain"),
    ]);
    expect(model.quote).toEqual({ input: 3, output: 7 });
    expect(named.standIn.requests).toHaveLength(1);

    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 10 * 60_000);
    onTestFinished(() => clock.mockRestore());
    const get = vi.spyOn(named.client, "get").mockRejectedValue(new Error("down"));
    expect(await liveModels(named)).toEqual([model]);
    expect(get).toHaveBeenCalledOnce();
  });

  test("with no list at all, the default model still gets no temperature", () => {
    expect(rulesFor(router, "openai/gpt-6-luna").takes_sampling).toBe("never");
  });
});

describe("a compatible server", async () => {
  const local = await serve("compatible", LOCAL_MODELS);

  test.each([
    ["SmolLM2-135M-Instruct", "none", 1024],
    ["qwen3:8b", "none", 1024],
    ["deepseek-r1:8b", "none", 4096],
    ["gpt-oss:20b", "low", 4096],
    ["mistral-large", undefined, 4096],
  ])("%s thinks at %s unless told otherwise, and has %i tokens as a judge", async (model, effort, room) => {
    expect((await sent(local, model)).reasoning_effort).toBe(effort);
    expect((await sent(local, model, { reasoningEffort: "high" })).reasoning_effort).toBe("high");
    expect(judgeParameters(rulesFor(local, model, undefined, await listingOf(local, model))).maxTokens).toBe(
      room,
    );
  });

  test("llama.cpp is asked for JSON with a schema, since it ignores json_object", async () => {
    const { response_format } = await sent(local, "SmolLM2-135M-Instruct", JSON_MODE);
    expect(response_format.json_schema.schema).toEqual({ type: "object" });
    expect((await sent(local, "qwen3:8b", JSON_MODE)).response_format).toEqual({ type: "json_object" });
  });

  test("on llama.cpp a judge's reason has a length, so that a model which repeats itself still gives a score", async () => {
    const judge = {
      name: "Good",
      goal: "Is it good?",
      instructions: "",
      expected_column: null,
      variables: [],
    };
    const { format } = judgeQuestion(judge, {
      prompt: { messages: [], tools: [] },
      values: {},
      output: "",
      earlierProblem: null,
    });
    const reasonOf = async (model) =>
      (await sent(local, model, { format })).response_format.json_schema.schema.properties.reason;
    expect((await reasonOf("SmolLM2-135M-Instruct")).maxLength).toBe(600);
    expect(await reasonOf("mistral-large")).not.toHaveProperty("maxLength");
  });

  test("a local model under a hosted model's name is marked as having no published price", async () => {
    expect((await liveModels(local)).find(({ id }) => id === "gpt-4").quote).toEqual({});
  });
});

test.each([
  ["gemini-2.0-flash", []],
  ["gemma-4-31b-it", []],
  ["gemini-2.5-flash", ["none", "low", "medium", "high"]],
  ["gemini-3.8-flash", ["low", "medium", "high"]],
  ["gemini-flash-latest", ["low", "medium", "high"]],
])("%s takes the efforts %j", (model, efforts) => {
  expect(rulesFor({ dialect: "google", models: [] }, model).reasoning_efforts).toEqual(efforts);
});

test.each([
  ["anthropic/claude-haiku-4.5", "always"],
  ["anthropic/claude-sonnet-4.6:thinking", "always"],
  ["anthropic/claude-3.5-haiku", "always"],
  ["claude-haiku-4-5-20251001", "always"],
  ["claude-sonnet-4-20250514", "always"],
  ["anthropic/claude-opus-4.7", "never"],
  ["anthropic/claude-4.7-opus", "never"],
  ["anthropic/claude-haiku-5.5", "never"],
])("%s takes a temperature %s", (model, acceptance) => {
  expect(guessRules(model).takes_sampling).toBe(acceptance);
});

test("models that Chat Completions does not serve are not offered", async () => {
  const chat = ["gpt-6-luna", "gpt-5-chat-latest", "gemini-3.1-pro-preview", "openai/gpt-5.5-pro"];
  const others = [
    ...["gpt-5.5-pro", "gpt-5-pro-2025-10-06", "o3-pro", "gpt-5.1-codex-max", "codex-mini-latest"],
    ...["o4-mini-deep-research", "computer-use-preview", "gpt-3.5-turbo-instruct", "gemini-3.8-live"],
  ];
  expect(await liveModels(await serve("openai", idsOf(...chat, ...others)))).toEqual(idsOf(...chat));
});

test("the latest price list migration is that of the installed genai-prices (npm run db:prices)", () => {
  const folder = new URL("../../supabase/migrations/", import.meta.url);
  const latest = readdirSync(folder)
    .sort()
    .findLast((name) => name.endsWith("_price_list.sql"));
  expect(readFileSync(new URL(latest, folder), "utf8")).toBe(priceListMigration());
});
