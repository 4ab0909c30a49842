import { describe, expect, test } from "vitest";
import { acceptParameters } from "../../supabase/functions/_shared/domain/models/parameters.ts";
import { platformConnections } from "../../supabase/functions/_shared/llm/connection.ts";
import { rulesFor } from "../../supabase/functions/_shared/llm/dialect.ts";
import { checkConnection, liveModels } from "../../supabase/functions/_shared/llm/live-models.ts";
import { DIALECTS } from "../support/dialects/dialects.ts";
import { completion } from "../support/dialects/server.ts";
import { ask, connect, messages, standIns, useDialects } from "../support/dialects/use-dialects.ts";
import { functionSettings } from "../support/function-settings.ts";

await useDialects();

const EVERY_PARAMETER = {
  ...{ maxTokens: 99, temperature: 1.5, topP: 0.9, frequencyPenalty: 0.1, presencePenalty: 0.2 },
  ...{ stopSequences: ["END", "\n"], seed: 7 },
};
const SAMPLING = { temperature: 1.5, top_p: 0.9 };
const STOP = { stop: ["END", "\n"] };
const ALL = { ...SAMPLING, ...STOP, frequency_penalty: 0.1, presence_penalty: 0.2, seed: 7 };
const OPENAI = { max_completion_tokens: 99, store: false, seed: 7 };
const LUNA = { ...OPENAI, ...SAMPLING, reasoning_effort: "none" };
const PENALTIES = ["frequencyPenalty", "presencePenalty"];
const NOT_FOR_CLAUDE = ["temperature", "topP", ...PENALTIES, "stopSequences", "seed"];

/** For each model that the connection should list: what is sent, and what the user is told is not. */
const CONTRACTS = {
  openai: { "gpt-6-luna": [LUNA, [...PENALTIES, "stopSequences"]] },
  anthropic: {
    "claude-haiku-4-5": [{ max_tokens: 99, temperature: 1, stop: ["END"] }, NOT_FOR_CLAUDE],
    "claude-opus-5-5": [{ max_tokens: 99, stop: ["END"] }, NOT_FOR_CLAUDE],
  },
  google: {
    "gemini-3.8-flash": [
      { max_tokens: 99, ...STOP, reasoning_effort: "low" },
      ["temperature", "topP", ...PENALTIES, "seed"],
    ],
  },
  azure: {
    support: [LUNA, [...PENALTIES, "stopSequences"]],
    unnamed: [OPENAI, ["temperature", "topP", ...PENALTIES, "stopSequences"]],
  },
  openrouter: {
    "meta-llama/llama-4-scout": [{ ...ALL, max_tokens: 99, provider: { require_parameters: true } }, []],
  },
  compatible: { "qwen3:8b": [{ ...ALL, max_tokens: 99 }, []] },
};

const OPEN_SCHEMA = { type: "object", properties: { age: { type: "integer", minimum: 0 } } };
const CLOSED_SCHEMA = { ...OPEN_SCHEMA, required: ["age"], additionalProperties: false };
const schemaFormat = (schema) => ({ format: { type: "schema", name: "response", schema } });

describe.each(Object.keys(CONTRACTS))("%s", (dialect) => {
  const standIn = standIns[dialect];
  const models = Object.keys(CONTRACTS[dialect]);

  async function attemptWith(reply) {
    standIn.reply = reply;
    return ask(await connect(dialect), models[0]);
  }

  test("lists the chat models by the ids that calls take", async () => {
    expect((await liveModels(await connect(dialect))).map(({ id }) => id)).toEqual(models);
  });

  test.each(models)("sends %s only what it honours, and names the rest", async (model) => {
    const [sent, dropped] = CONTRACTS[dialect][model];
    const connection = await connect(dialect);
    expect((await ask(connection, model, { parameters: EVERY_PARAMETER })).failure).toBeUndefined();
    expect(standIn.requests[0].body).toEqual({ model, messages, ...sent });
    expect(acceptParameters(EVERY_PARAMETER, rulesFor(connection, model)).dropped).toEqual(dropped);
  });

  test("asks for JSON and for any schema in a way that is accepted", async () => {
    for (const question of [
      { format: { type: "json" } },
      schemaFormat(OPEN_SCHEMA),
      schemaFormat(CLOSED_SCHEMA),
    ]) {
      expect((await ask(await connect(dialect), models[0], question)).failure).toBeUndefined();
    }
    const [json, open, closed] = standIn.requests.map(({ body }) => body);
    expect(closed.response_format.json_schema.strict).toBe(true);
    if (dialect === "anthropic") {
      expect(json.messages[0].content).toBe("Reply with one JSON object and nothing else.");
      expect(open.messages[0].content).toContain(JSON.stringify(OPEN_SCHEMA));
      expect(closed.response_format.json_schema.schema.properties.age.description).toBe("(minimum: 0)");
    } else {
      expect(json.response_format).toEqual({ type: "json_object" });
      expect(open.response_format.json_schema).toMatchObject({ strict: false, schema: OPEN_SCHEMA });
    }
  });

  test("tells a good key from a bad one, in the provider's words", async () => {
    expect(await checkConnection(await connect(dialect))).toBeUndefined();
    const wrong = await connect(dialect, "a-wrong-key");
    const refused = { kind: "key", message: expect.stringContaining(DIALECTS[dialect].badKey[1]) };
    expect(await checkConnection(wrong)).toMatchObject(refused);
    expect((await ask(wrong, models[0])).failure).toMatchObject(refused);
  });

  test.each([
    ...DIALECTS[dialect].noFunds.map((error) => ["quota", error]),
    ["rate_limit", [429, "Slow down."]],
    ["transient", [529, "Overloaded."]],
    ["rejected", [400, "The prompt is too long."]],
  ])("reads its error shape for %s", async (kind, error) => {
    const { failure, charge } = await attemptWith(standIn.failure(...error));
    expect(failure.kind).toBe(kind);
    expect(failure.message.split(" answered ")[1]).toBe(`${error[0]}: ${error[1]}`);
    expect(charge).toEqual({ lease_id: "lease", lost: false });
  });

  test.each([
    [
      "details as parts of the totals",
      {
        total_tokens: 150,
        prompt_tokens_details: { cached_tokens: 80 },
        completion_tokens_details: { reasoning_tokens: 30 },
      },
      { cached: 80, output: 50, reasoning: 30 },
    ],
    [
      "thinking that only the total counts",
      { total_tokens: 350 },
      { cached: 0, output: 250, reasoning: 200 },
    ],
    ["no details", { prompt_tokens_details: null }, { cached: 0, output: 50, reasoning: 0 }],
    ["no counts", { prompt_tokens: null }, { output: 2, estimated: true }],
  ])("reads usage with %s", async (_case, reported, usage) => {
    const { charge } = await attemptWith(
      completion("Hello", { prompt_tokens: 100, completion_tokens: 50, ...reported }),
    );
    expect(charge.usage).toMatchObject({ input: 100, estimated: false, ...usage });
  });
});

test("Anthropic is told the key's workspace", async () => {
  await ask(await connect("anthropic"), "claude-haiku-4-5");
  expect(standIns.anthropic.requests[0].headers["anthropic-workspace-id"]).toBe("wrkspc_1");
});

test("a redirect is reported and never followed", async () => {
  const headers = { location: `${standIns.openai.url}/chat/completions` };
  standIns.compatible.reply = { status: 307, body: "", headers };
  expect((await ask(await connect("compatible"), "qwen3:8b")).failure.message).toContain("redirect");
  expect(standIns.openai.requests).toEqual([]);
});

test("an outsize answer from a user's server is cut off", async () => {
  standIns.compatible.reply = completion("x".repeat(9 * 2 ** 20));
  expect((await ask(await connect("compatible"), "qwen3:8b")).failure.message).toContain("over 8 MB");
});

describe("the platform's connection", () => {
  const platformAt = ({ url, apiKey }) =>
    platformConnections(functionSettings({ OPENAI_BASE_URL: url, OPENAI_API_KEY: apiKey }))[0];

  test.each([
    ["compatible", "qwen3:8b"],
    ["openai", "gpt-6-luna"],
  ])("suits an unknown host that speaks the %s dialect", async (dialect, model) => {
    await ask(platformAt(standIns[dialect]), model, { parameters: EVERY_PARAMETER });
    expect(standIns[dialect].requests[0].body).toEqual({ model, messages, ...CONTRACTS[dialect][model][0] });
  });

  test.each([
    ["https://api.anthropic.com/v1/", "anthropic"],
    ["https://team.openai.azure.com/openai/v1/", "azure"],
    ["https://openrouter.ai/api/v1", "openrouter"],
  ])("at %s goes by that vendor's name and dialect", (url, vendor) => {
    expect(platformAt({ url, apiKey: "unused" })).toMatchObject({ provider: vendor, dialect: vendor });
  });
});
