import { expect, test } from "vitest";
import { lastMessage, verdict } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer, generations } = await useProduct({
  ASSAY_CALL_TIMEOUT_SECONDS: "3",
  ASSAY_ASSISTANT_SECONDS: "3",
  ASSAY_CONCURRENCY: "4",
});
const user = await stack.signUp();
const chargesOf = (run) =>
  rowsOf(user.db.from("usage_records").select().eq("run_id", run.id).eq("purpose", "generate"));
const runRows = async (count) => runTask(user, await createTask(user, { rows: numberedRows(count) }));

test("an answer that reasoning left empty is marked as cut off, with advice, and is charged", async () => {
  answer({
    generate: () => ({
      content: "",
      finishReason: "length",
      usage: { prompt: 100, completion: 512, reasoning: 512 },
    }),
  });
  const run = await runRows(1);
  expect(run.results).toMatchObject([
    { output: null, score: null, stop_reason: "length", reasoning_tokens: 512, cost: 0.000266 },
  ]);
  expect(run.results[0].error).toContain("Raise max tokens");
  expect(run.configs[0]).toMatchObject({ cut_off: 1, errors: 1, mean: null });
});

test("cached tokens are charged at their own price", async () => {
  answer({ generate: () => ({ usage: { prompt: 10_000, cached: 8000, completion: 500 } }) });
  const prompts = [{ model: "gpt-4.1", messages: [{ role: "user", content: "{question}" }] }];
  expect((await runTask(user, await createTask(user, { prompts }))).results[0].cost).toBe(0.012);
});

test("a reply with no usage is charged as an estimate", async () => {
  answer({ generate: () => ({ usage: null }) });
  const [charge] = await chargesOf(await runRows(1));
  expect(charge.estimated).toBe(true);
  expect(charge.cost).toBeGreaterThan(0);
});

test("two 429s and then an answer make one result and one charge, and the wait is not latency", async () => {
  const arrivals = [];
  const limited = {
    status: 429,
    error: { message: "Slow down", code: "rate_limit_exceeded" },
    headers: { "retry-after": "1" },
  };
  answer({ generate: () => (arrivals.push(Date.now()) < 3 ? limited : undefined) });
  const run = await runRows(1);
  const waited = arrivals[2] - arrivals[0];
  expect(run.results).toMatchObject([{ error: null, score: 1 }]);
  expect(await chargesOf(run)).toHaveLength(1);
  expect(waited).toBeGreaterThanOrEqual(2000);
  expect(run.results[0].latency_ms).toBeLessThan(waited);
});

test.each([
  ["a 500", { status: 500, error: { message: "Oops" } }],
  ["a dropped connection", { drop: true }],
  ["an error inside a 200", { status: 200, body: { error: { message: "Upstream died", code: 502 } } }],
])("%s is retried", async (_name, fault) => {
  answer({ generate: (_body, { index }) => (index === 0 ? fault : undefined) });
  expect((await runRows(1)).results).toMatchObject([{ error: null, score: 1 }]);
  expect(generations()).toHaveLength(2);
});

test("a 200 that cannot be read is asked once and charged, so it cannot pass a cap", async () => {
  answer({ generate: () => ({ status: 200, body: { hello: "world" } }) });
  const run = await runRows(1);
  expect(run.results).toMatchObject([{ error: expect.stringContaining("unreadable answer"), score: null }]);
  expect(generations()).toHaveLength(1);
  const charges = await chargesOf(run);
  expect(charges).toMatchObject([{ estimated: true, cost: run.results[0].cost }]);
  expect(charges[0].cost).toBeGreaterThan(0);

  const task = await createTask(user, { rows: numberedRows(40) });
  const capped = await runTask(user, task, { config: { max_cost: 0.005 } });
  expect(capped).toMatchObject({ status: "paused", pause_code: "run_cap" });
  expect(generations().length - 1).toBeLessThanOrEqual(0.005 / charges[0].cost);
});

test.each(["error", "content_filter"])(
  "what %s broke off is charged and never scored",
  async (finishReason) => {
    const usage = { prompt: 100, completion: 512 };
    answer({
      generate: (body) =>
        lastMessage(body).endsWith("q0") ? { content: "Half", finishReason, usage } : undefined,
      judge: () => ({ ...verdict(1), finishReason, usage }),
    });
    const run = await runRows(2);
    const failed = { error: expect.stringContaining(`(${finishReason})`), score: null, cost: 0.000266 };
    expect(run.results).toMatchObject([
      { ...failed, output: null, stop_reason: finishReason, scores: [] },
      { error: null, score: null, scores: [failed] },
    ]);
    expect(provider.requests).toHaveLength(3);
  },
);

test("thinking is stored, listed, exported and reused apart from the output, and is never scored", async () => {
  answer({
    generate: (body) => ({
      content: `<think>Maybe 12?${lastMessage(body).endsWith("q0") ? "</think>\n14" : ""}`,
    }),
    judge: () => ({ content: `<think>${verdict(0).content}</think>${verdict(1).content}` }),
  });
  const task = await createTask(user, { rows: numberedRows(2) });
  const run = await runTask(user, task);
  const thinking = "Maybe 12?";
  expect(run.results).toMatchObject([
    { output: "14", thinking, score: 1 },
    { output: null, thinking, stop_reason: "length", error: expect.stringContaining("cut off") },
  ]);
  expect(JSON.stringify(provider.requests)).not.toContain(thinking);

  const [listed] = await callApi(user, "GET", `/evaluation-results/by-sample/${run.results[0].row_id}`);
  expect(listed).toMatchObject({ actual_output: "14", thinking });
  const [exported] = await callApi(user, "GET", `/evaluation-sessions/${run.id}/export?format=json`);
  expect(exported).toMatchObject({ output: "14", thinking });
  const again = await runTask(user, task, { config: { reuse: true } });
  expect(again.results[0]).toMatchObject({ reused: true, output: "14", thinking });
});

test.each([
  ["broken off", "stop_reason = 'content_filter'"],
  ["with its thinking in it", "output = '<think>Hm.</think>14'"],
])("an output that an older release stored %s is not reused", async (name, change) => {
  const task = await createTask(user, { rows: [{ question: name }] });
  await stack.sql(`update results set ${change} where run_id = $1`, [(await runTask(user, task)).id]);
  const again = await runTask(user, task, { config: { reuse: true } });
  expect(again.results).toMatchObject([{ reused: false, stop_reason: "stop" }]);
});

test("a provider that keeps failing ends the job after ten attempts", async () => {
  answer({
    generate: () => ({ status: 503, error: { message: "Overloaded" }, headers: { "retry-after-ms": "1" } }),
  });
  expect((await runRows(1)).results).toMatchObject([{ error: "OpenAI answered 503: Overloaded" }]);
  expect(generations()).toHaveLength(10);
});

test("a 400 is an error with the provider's reason, is not retried, and never shows the key", async () => {
  const rejected = { status: 400, error: { message: `Too long for ${provider.apiKey}\0` } };
  answer({ generate: (body) => (lastMessage(body).endsWith("q0") ? rejected : undefined) });
  const run = await runRows(2);
  expect(run.results).toMatchObject([
    { error: "OpenAI answered 400: Too long for [key]\uFFFD", cost: null },
    { score: 1 },
  ]);
  expect(run).toMatchObject({ status: "completed", errors: 1, finished_calls: 4 });
  expect(generations()).toHaveLength(2);

  answer();
  await callApi(user, "POST", `/evaluation-sessions/${run.id}/retry-failed`);
  expect((await finishedRun(user, run.id)).configs[0]).toMatchObject({ scored: 2, errors: 0 });
  expect(generations()).toHaveLength(3);
  expect(stack.output()).not.toContain(provider.apiKey);
});

test("a reply that Postgres could not store does not fail its batch", async () => {
  answer({ generate: () => ({ content: "a\0b\ud83d" }) });
  expect((await runRows(1)).results[0].output).toBe("a\uFFFDb\uFFFD");
});

test("a refusal and a tool call are outputs, and are judged", async () => {
  const toolCalls = [{ name: "find_order", arguments: '{"id":7}' }];
  answer({ generate: (body) => (lastMessage(body) === "q0" ? { refusal: "I can't." } : { toolCalls }) });
  const prompts = [{ messages: [{ role: "user", content: "{question}" }], tools: [{ name: "find_order" }] }];
  const { results } = await runTask(user, await createTask(user, { prompts, rows: numberedRows(2) }));
  expect(results[0]).toMatchObject({ output: "I can't.", stop_reason: "refusal", score: 1 });
  expect(JSON.parse(results[1].output)).toEqual({
    tool_calls: [{ name: "find_order", arguments: { id: 7 } }],
  });
});

test.each([
  [
    "provider_quota",
    {
      status: 429,
      error: { message: "No credit", type: "insufficient_quota", code: "credit_balance_exhausted" },
    },
    "No credit",
  ],
  [
    "provider_key",
    { status: 401, error: { message: "Incorrect API key: sk-te***key" } },
    "the server's API key was refused",
  ],
])("%s pauses the run soon, and it can resume", async (code, fault, reason) => {
  answer({ generate: () => fault });
  const run = await runRows(40);
  expect(run).toMatchObject({
    status: "paused",
    pause_code: code,
    row_count: 40,
    errors: 0,
    results: [],
  });
  expect(run.pause_reason).toContain(reason);
  expect(generations().length).toBeLessThanOrEqual(8);

  answer();
  await callApi(user, "POST", `/evaluation-sessions/${run.id}/resume`);
  expect(await finishedRun(user, run.id)).toMatchObject({
    status: "completed",
    pause_reason: null,
    configs: [{ scored: 40 }],
  });
});

test("a row that never answers times out, and its attempts are charged as estimates", async () => {
  answer({ generate: (body) => (lastMessage(body).endsWith("q19") ? { hang: true } : undefined) });
  const run = await runRows(20);
  expect(run).toMatchObject({ status: "completed", configs: [{ scored: 19, errors: 1 }] });
  expect(run.results[19].error).toBe("OpenAI did not answer within 3 s.");
  expect((await chargesOf(run)).filter(({ estimated }) => estimated)).toHaveLength(2);
});

test("a prompt that fills to an enormous size is an error by name, and is never sent", async () => {
  const task = await createTask(user, { prompts: ["{x}".repeat(400)], rows: [{ x: "y".repeat(1_000_000) }] });
  expect((await runTask(user, task)).results[0].error).toContain("over the limit of 8 million characters");
  expect(provider.requests).toEqual([]);
});

test.each([200, 500])(
  "an endless %i on the platform's key is cut, and not asked for again",
  async (status) => {
    answer({ generate: () => ({ endless: status }) });
    const { results } = await runRows(1);
    expect([results[0].error, generations().length]).toEqual([expect.stringContaining("over 8 MB"), 1]);
  },
);

test("an assistant's request ends at its deadline, however many repairs are left", async () => {
  answer({ generate: () => ({ content: "Not JSON", delayMs: 1500 }) });
  const task = await createTask(user);
  const { body } = await user.api("POST", `/tasks/${task.id}/generate_goals`, {});
  expect(body.detail).toMatch(/did not answer within 1 s|took too long/);
});
