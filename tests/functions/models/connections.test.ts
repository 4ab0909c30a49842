import { afterAll, expect, onTestFinished, test } from "vitest";
import { OPENROUTER_MODELS } from "../../support/dialects/model-lists.ts";
import { completion, startDialect } from "../../support/dialects/server.ts";
import { startProvider } from "../../support/provider/server.ts";
import { callApi } from "../../support/requests.ts";
import { createTask, numberedRows, runTask, sessionRequest } from "../../support/runs.ts";
import { tablesHolding } from "../../support/tables-holding.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider: platform } = await useProduct();
const own = await startProvider({ apiKey: "sk-own-0123456789-secret-wxyz" });
const anthropic = await startDialect("anthropic");
const local = await startDialect("compatible", null);
afterAll(() => Promise.all([own, anthropic, local].map((server) => server.close())));
const [owner, stranger] = [await stack.signUp(), await stack.signUp()];

const path = (provider) => `/provider-connections/${provider}`;
const save = (provider, change, user = owner) => callApi(user, "PUT", path(provider), change);
const saved = async (user) =>
  (await callApi(user, "GET", "/provider-connections")).filter((each) => each.saved);
const promptFor = (provider, model) => ({
  provider,
  model,
  messages: [{ role: "user", content: "{question}" }],
});
await save("openai", { key: own.apiKey, base_url: `${own.url}/`, concurrency: 2 });

test("calls on the user's own key keep to its concurrency and do not count against the limit", async () => {
  const task = await createTask(owner, { rows: numberedRows(4) });
  await stack.sql("update public.accounts set limit_override = 0 where user_id = $1", [owner.id]);
  own.script(() => ({ content: '{"reason": "Fine.", "score": 1}', delayMs: 50 }));
  expect((await runTask(owner, task)).status).toBe("completed");
  expect([own.requests.length, platform.requests.length]).toEqual([8, 0]);
  expect(own.peakConcurrency).toBeLessThanOrEqual(2);
  expect(await stack.sql("select distinct payer, cost > 0 as priced from public.usage_records")).toEqual([
    { payer: "own", priced: true },
  ]);
  expect(await stack.sql("select cost from account_spend union all select cost from platform_spend")).toEqual(
    [],
  );

  const masked = await callApi(owner, "GET", "/api-keys/openai");
  expect(masked).toEqual({ openai_api_key: "••••wxyz", active: true });
  await callApi(owner, "POST", "/api-keys/openai", { key: masked.openai_api_key, active: false });
  await expect(runTask(owner, task)).rejects.toThrow("account_limit_reached");
  expect(await callApi(owner, "POST", "/api-keys/openai", { active: true })).toEqual(masked);
});

test("one user's connection is nothing to another", async () => {
  own.reset();
  expect(await saved(stranger)).toEqual([]);
  expect(await callApi(stranger, "GET", "/api-keys/openai")).toEqual({ openai_api_key: "", active: false });
  expect((await stranger.api("DELETE", path("openai"))).status).toBe(404);
  await runTask(stranger, await createTask(stranger));
  expect([own.requests.length, platform.requests.length]).toEqual([0, 2]);

  await callApi(stranger, "POST", "/api-keys/openai", { key: "a-key-of-their-own" });
  expect(await saved(stranger)).toMatchObject([
    { provider: "openai", base_url: platform.url, enabled: true },
  ]);
  await stack.sql(
    `update public.provider_connections set (encrypted_key, base_url) =
       (select encrypted_key, base_url from public.provider_connections where user_id = $1) where user_id = $2`,
    [owner.id, stranger.id],
  );
  const run = await runTask(stranger, await createTask(stranger));
  expect(run).toMatchObject({
    status: "paused",
    pause_reason: expect.stringContaining("can no longer be read"),
  });
  expect([own.requests.length, platform.requests.length]).toEqual([0, 2]);
});

test("each enabled connection adds its models, with its dialect's rules, and serves their calls", async () => {
  await save("anthropic", { key: anthropic.apiKey, base_url: anthropic.url });
  await save("null", { name: "Ollama", base_url: local.url });
  const models = await callApi(owner, "GET", "/llm-models");
  expect([...new Set(models.map((model) => model.provider_name))]).toEqual(["OpenAI", "Anthropic", "Ollama"]);
  expect(models.find(({ id }) => id === "claude-haiku-4-5")).toMatchObject({
    price: { input: 1, output: 5 },
    rules: { max_temperature: 1, takes_top_p: false, takes_seed: false },
  });

  const prompts = [promptFor("anthropic", "claude-haiku-4-5"), promptFor("null", "qwen3:8b")];
  const evaluators = [
    { name: "Quality", goal: "Is it helpful?", provider: "anthropic", model: "claude-opus-5-5" },
  ];
  const { results } = await runTask(owner, await createTask(owner, { prompts, evaluators }));
  expect(results).toMatchObject([
    { score: 1, cost: 0.00007, sent: { max_tokens: 512 } },
    { score: 1, cost: null, sent: { max_tokens: 512 } },
  ]);
  expect(JSON.stringify([local.requests, anthropic.requests])).not.toContain(platform.apiKey);

  expect((await owner.api("DELETE", path("null"))).status).toBe(204);
  expect((await saved(owner)).map(({ provider }) => provider)).toEqual(["openai", "anthropic"]);
});

const CHECK = [{ name: "JSON", type: "json" }];
const priceOf = async (user, provider, model) =>
  (await callApi(user, "GET", "/llm-models")).find((one) => one.provider === provider && one.id === model)
    .price;

test("through OpenRouter, a model is sent only what its list names, at the price that the list gives that user", async () => {
  const [user, other] = [await stack.signUp(), await stack.signUp()];
  const router = await startDialect("openrouter", undefined, OPENROUTER_MODELS);
  const unpriced = await startDialect("openrouter", undefined, [
    { id: "openai/gpt-6-luna" },
    { id: "new/plain" },
  ]);
  onTestFinished(() => Promise.all([router.close(), unpriced.close()]));
  await save("openrouter", { key: router.apiKey, base_url: router.url }, user);
  await save("openrouter", { key: unpriced.apiKey, base_url: unpriced.url }, other);

  const prompts = ["openai/gpt-6-luna", "new/plain"].map((model) => promptFor("openrouter", model));
  const evaluators = [{ name: "Good", goal: "Is it good?", provider: "openrouter", model: "new/plain" }];
  const task = await createTask(user, { prompts, evaluators });
  // 20 tokens in and 10 out.
  expect((await runTask(user, task, { config: { max_cost: 1 } })).results).toMatchObject([
    { error: null, score: 1, cost: 0.000008 },
    { error: null, score: 1, cost: 0.00013, scores: [{ cost: 0.00013 }] },
  ]);
  expect(await runTask(user, task, { config: { max_cost: 0.001 } })).toMatchObject({ pause_code: "run_cap" });

  const call = (model) =>
    callApi(user, "POST", `/tasks/${task.id}/run-prompt`, {
      prompt: promptFor("openrouter", model),
      variable_values: { question: "Why?" },
    });
  expect(await call("new/plain")).toMatchObject({ cost: 0.00013 });
  expect(await call("openrouter/auto")).toMatchObject({ cost: null });
  router.reply = completion("From a dearer host.", {
    prompt_tokens: 20,
    completion_tokens: 10,
    cost: 0.0005,
  });
  expect(await call("new/plain")).toMatchObject({ cost: 0.0005 });

  expect(await priceOf(user, "openrouter", "openai/gpt-6-luna")).toEqual({ input: 0.15, output: 0.5 });
  expect(await priceOf(other, "openrouter", "openai/gpt-6-luna")).toEqual({ input: 0.1, output: 0.5 });
  expect(await priceOf(other, "openrouter", "new/plain")).toBeNull();
  await callApi(user, "DELETE", path("openrouter"));
  expect(await stack.sql("select * from quoted_prices")).toEqual([]);
});

test("an Azure deployment has its model's price, for the user who named it alone", async () => {
  const [user, other] = [await stack.signUp(), await stack.signUp()];
  const azure = await startDialect("azure");
  onTestFinished(() => azure.close());
  const connection = { key: azure.apiKey, base_url: azure.url };
  await save("azure", { ...connection, models: [{ id: "support", base_model: "gpt-6-luna" }] }, user);
  await save("azure", { ...connection, models: [{ id: "support" }] }, other);
  const runCapped = async (runner) => {
    const task = await createTask(runner, { prompts: [promptFor("azure", "support")], evaluators: CHECK });
    return { task, ...(await runTask(runner, task, { config: { max_cost: 1 } })) };
  };

  const { task, results } = await runCapped(user);
  expect(results).toMatchObject([{ cost: 0.000007 }]);
  const estimate = await callApi(user, "POST", "/evaluation-sessions/estimate", sessionRequest(task));
  expect(estimate.cost_max).toBeGreaterThan(0.000007);
  await expect(runCapped(other)).rejects.toThrow("support has no known price, so a cost cap cannot be kept");
});

test("a model that only the price list knows runs on the shared key, and counts against the limit", async () => {
  const user = await stack.signUp();
  const task = await createTask(user, { prompts: [promptFor("openai", "gpt-5.5")], evaluators: CHECK });
  platform.script(() => ({ content: "Soon.", usage: { prompt: 100, completion: 10 } }));
  expect((await runTask(user, task)).results).toMatchObject([{ cost: 0.0008 }]);
  expect(await stack.sql("select cost::float from account_spend where user_id = $1", [user.id])).toEqual([
    { cost: 0.0008 },
  ]);
});

test("Test tries a typed key or the stored one, and stores nothing", async () => {
  const tryOut = (change) => callApi(owner, "POST", `${path("openai")}/test`, change);
  expect(await tryOut({ key: "sk-wrong" })).toEqual({
    ok: false,
    message: "OpenAI answered 401: Incorrect API key provided.",
  });
  expect(await tryOut({})).toEqual({ ok: true, message: "Key is valid!" });
});

test("the stored key does not follow its URL to another host", async () => {
  local.requests.length = 0;
  for (const [method, suffix] of [
    ["PUT", ""],
    ["POST", "/test"],
  ]) {
    const { status, body } = await owner.api(method, path("openai") + suffix, { base_url: local.url });
    expect([status, body.detail]).toEqual([400, expect.stringContaining("Enter the key for the new URL")]);
  }
  expect(local.requests).toEqual([]);
  expect((await saved(owner))[0].base_url).toBe(own.url);
});

test.each([
  ["sandbox", {}, "is taken"],
  ["My_Server", {}, "starts with a letter"],
  ["google", {}, "Google needs an API key"],
  ["azure", { key: "key" }, "deployments"],
  ["server", { key: "two words" }, "a space"],
  ["server", { concurrency: 0 }, "concurrency"],
  ["server", { base_url: "localhost:11434" }, "http or https"],
])("saving %s with %j is refused with its cause", async (provider, change, cause) => {
  const { status, body } = await owner.api("PUT", path(provider), { base_url: local.url, ...change });
  expect([status, body.detail]).toEqual([400, expect.stringContaining(cause)]);
});

test("a key is in no answer, log or table, even when the provider quotes it", async () => {
  own.script(() => ({ status: 401, error: { message: `Incorrect API key provided: ${own.apiKey}.` } }));
  const run = await runTask(owner, await createTask(owner));
  expect(run.pause_reason).toContain("Incorrect API key provided: [key].");
  const answers = [
    run,
    await save("openai", { key: own.apiKey }),
    await saved(owner),
    await callApi(owner, "POST", "/api-keys/openai", { key: own.apiKey }),
    await callApi(owner, "GET", `/evaluation-sessions/${run.id}`),
    await callApi(owner, "GET", "/llm-models"),
    (await owner.api("PUT", path("openai"), { key: `${own.apiKey} !` })).body,
    await owner.db.from("provider_connections").select(),
  ];
  const [{ encrypted_key }] = await stack.sql(
    "select encrypted_key from public.provider_connections where user_id = $1 and provider = 'openai'",
    [owner.id],
  );
  for (const secret of [own.apiKey, encrypted_key]) {
    expect(JSON.stringify(answers) + stack.output()).not.toContain(secret);
  }
  expect(await tablesHolding(stack, encrypted_key)).toEqual(["public.provider_connections"]);
  expect(await tablesHolding(stack, own.apiKey)).toEqual([]);
});

test("outside personal mode a loopback URL is refused, when saved and again before use", async () => {
  const task = await createTask(owner);
  await stack.restart({ env: { ASSAY_PUBLIC_URL: stack.url } });
  own.reset();
  const refusal = expect.stringContaining("127.0.0.1 is a loopback address");
  expect((await owner.api("PUT", path("server"), { base_url: local.url })).body.detail).toEqual(refusal);
  expect(await runTask(owner, task)).toMatchObject({ status: "paused", pause_reason: refusal });
  expect([own.requests.length, platform.requests.length]).toEqual([0, 0]);
  expect((await save("openai", { enabled: false })).enabled).toBe(false);
});
