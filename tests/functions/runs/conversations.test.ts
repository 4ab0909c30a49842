import { expect, test } from "vitest";
import { agentLines, agentReply, agentTask, linesOf, LOOK_UP } from "../../support/agent.ts";
import { judgedSection, lastMessage } from "../../support/model-calls.ts";
import { callApi } from "../../support/requests.ts";
import { createTask, finishedRun, runTask, sessionRequest } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer, generations, judgings } = await useProduct();
const user = await stack.signUp();

const TURNS = { messages: [{ role: "turns", content: "{questions}" }] };
const resultsOf = ({ id }) => callApi(user, "GET", `/evaluation-results/by-session/${id}`);
const estimateOf = (task) => callApi(user, "POST", "/evaluation-sessions/estimate", sessionRequest(task));
const turnRows = (...rows) => rows.map((questions) => ({ questions: JSON.stringify(questions) }));

test("a scripted user meets the model's own replies, apart from every other row, and the judge sees it all", async () => {
  const rows = turnRows(["my locker is 418", "Which locker?", "Sure?"], ["Hello", "Which locker?"]);
  const task = await createTask(user, { prompts: [TURNS], rows });
  const estimate = await estimateOf(task);
  const run = await runTask(user, task);

  const [first, second] = await resultsOf(run);
  expect(linesOf(second.transcript)).toEqual([
    "user: Hello",
    "assistant: echo: Hello",
    "user: Which locker?",
    "assistant: echo: Which locker?",
  ]);
  expect(first).toMatchObject({ actual_output: "echo: Sure?", score: 1 });
  const ofSecond = provider.requests.filter(({ raw }) => raw.includes("Hello"));
  expect(ofSecond.map(({ raw }) => raw.includes("418"))).toEqual([false, false, false]);
  const judged = judgings().find((body) => JSON.stringify(body).includes("418"));
  expect(
    ["input 1 (user)", "conversation 1 (assistant)", "conversation 4 (user)", "output"].map((title) =>
      judgedSection(judged, title),
    ),
  ).toEqual(["my locker is 418", "echo: my locker is 418", "Sure?", "echo: Sure?"]);
  expect([estimate.calls, provider.requests.length]).toEqual([7, 7]);
  expect(run.spent).toBeLessThan(estimate.cost_max);
});

test("a history is sent as its messages, and a row that cannot be sent is said beforehand and costs nothing", async () => {
  const chat = [
    { role: "user", content: "Hi {name}" },
    { role: "assistant", content: "Hello" },
  ];
  const messages = [
    { role: "history", content: "{chat}" },
    { role: "user", content: "I am {name}" },
  ];
  const rows = [JSON.stringify(chat), "", '[{"role": "tool", "content": "42"}]'].map((cell) => ({
    chat: cell,
    name: "Al",
  }));
  const run = await runTask(user, await createTask(user, { prompts: [{ messages }], rows }));

  expect(run.warnings).toEqual([
    expect.stringMatching(/^1 of 3 samples cannot be sent.* Sample 3: In \{chat\}/),
  ]);
  expect(run.results[2]).toMatchObject({
    error: expect.stringContaining("must answer a tool call"),
    cost: null,
  });
  const last = { role: "user", content: "I am Al" };
  expect(generations().map((body) => body.messages)).toEqual(
    expect.arrayContaining([[...chat, last], [last]]),
  );
  expect(generations()).toHaveLength(2);
});

test("a history that ends the prompt with the assistant's reply is pointed out", async () => {
  const chat = JSON.stringify(["user", "assistant"].map((role) => ({ role, content: "Hi" })));
  const prompts = [{ messages: [{ role: "history", content: "{chat}" }] }];
  const { warnings } = await runTask(user, await createTask(user, { prompts, rows: [{ chat }] }));
  expect(warnings).toEqual([expect.stringContaining("ends with an assistant message from the sample")]);
});

test("a conversation in a plain variable gets advice, and a column with no turns is refused", async () => {
  const rows = [{ questions: '[{"role": "assistant", "content": "Hi"}]' }];
  expect((await estimateOf(await createTask(user, { prompts: ["{questions}"], rows }))).warnings).toEqual([
    expect.stringContaining("put it in a history message"),
  ]);
  await expect(estimateOf(await createTask(user, { prompts: [TURNS], rows }))).rejects.toThrow(
    "A turn is what the user says",
  );
});

test("tools are answered from the row, each step is metered, and the check sees every call", async () => {
  answer({ generate: agentReply });
  const fields = agentTask(2);
  fields.rows[1].calls = '[{"name": "look_up", "arguments": {"about": "first 1"}}]';
  const task = await createTask(user, fields);
  const estimate = await estimateOf(task);
  const run = await runTask(user, task);

  const results = await resultsOf(run);
  expect(results.map(({ transcript }) => linesOf(transcript))).toEqual([agentLines(0), agentLines(1)]);
  expect(results.map(({ kpi_results }) => kpi_results.Calls)).toMatchObject([
    { score: 1 },
    { score: 0, reason: 'Extra call: look_up({"about":"second 1"}).' },
  ]);
  expect(
    await stack.sql(
      `select count(*)::int as calls, (sum(cost), sum(input_tokens), sum(output_tokens))
         = (select sum(cost), sum(input_tokens), sum(output_tokens) from results where run_id = $1) as as_stored
       from usage_records where run_id = $1`,
      [run.id],
    ),
  ).toEqual([{ calls: 8, as_stored: true }]);
  expect(estimate.calls).toBe(8);

  const [exported] = await callApi(user, "GET", `/evaluation-sessions/${run.id}/export?format=json`);
  expect(linesOf(JSON.parse(exported.transcript))).toEqual(agentLines(0));
  const reused = await runTask(user, task, { config: { reuse: true } });
  expect(await resultsOf(reused)).toMatchObject(
    results.map(({ transcript, score }) => ({ transcript, score, reused: true })),
  );
  expect(generations()).toHaveLength(8);
});

test("a model that never answers stops at max_steps, within the estimate's worst case, and is still scored", async () => {
  answer({ generate: () => ({ toolCalls: [{ name: "look_up", arguments: {} }] }) });
  const fields = agentTask(1);
  fields.prompts[0].parameters = { maxTokens: 64, maxSteps: 3 };
  const task = await createTask(user, fields);
  const { cost_max } = await estimateOf(task);
  const run = await runTask(user, task, { config: { max_cost: cost_max } });
  expect(run).toMatchObject({ status: "completed", results: [{ stop_reason: "max_steps", score: 0 }] });
  expect(generations()).toHaveLength(3);
});

test("a call of a tool with no result is the output", async () => {
  answer({ generate: () => ({ toolCalls: [{ name: "ring", arguments: {} }] }) });
  const fields = agentTask(1);
  fields.prompts[0].tools = [LOOK_UP, { name: "ring" }];
  const run = await runTask(user, await createTask(user, fields));
  expect(run.warnings).toEqual([expect.stringContaining("a call of ring has no result")]);
  expect(run.results).toMatchObject([
    { stop_reason: "tool_calls", output: expect.stringContaining('"ring"') },
  ]);
});

test("a cap pauses between steps, and resuming repeats none", async () => {
  answer({ generate: (body) => ({ ...agentReply(body), usage: { prompt: 200, completion: 500 } }) });
  const task = await createTask(user, agentTask(1));
  const { spent: whole } = await runTask(user, task);
  const paused = await runTask(user, task, { config: { max_cost: whole * 0.7 } });
  expect(paused).toMatchObject({ status: "paused", pause_code: "run_cap", results: [] });
  expect(paused.spent).toBeGreaterThan(0);
  expect(paused.spent).toBeLessThanOrEqual(whole * 0.7);

  await callApi(user, "POST", `/evaluation-sessions/${paused.id}/resume`, { max_cost: 1 });
  expect(await finishedRun(user, paused.id)).toMatchObject({
    spent: whole,
    results: [{ cost: whole, score: 1 }],
  });
  expect(generations()).toHaveLength(8);
});

test("a step that fails keeps what was said and paid before it", async () => {
  answer({
    generate: (body) =>
      lastMessage(body) === "second 0" ? { status: 400, error: { message: "Too long" } } : agentReply(body),
  });
  const run = await runTask(user, await createTask(user, agentTask(1)));
  const [result] = await resultsOf(run);
  expect(result).toMatchObject({
    error: expect.stringContaining("Too long"),
    llm_cost: run.spent,
    llm_latency: null,
  });
  expect(linesOf(result.transcript)).toEqual(agentLines(0).slice(0, 5));
});

test("a saved prompt plays the whole conversation, streams only its answer, and is one call at the summed cost", async () => {
  answer({ generate: agentReply });
  const { id, variables } = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Agent",
    ...TURNS,
    config: { functions: [{ name: "look_up" }], tool_results: { look_up: "Locker {locker}" } },
  });
  expect(variables).toEqual(["questions", "locker"]);
  const values = { questions: ["first 7", "second 7"], locker: 7 };
  const whole = await callApi(user, "POST", `/prompts/saved/${id}/run`, values);
  expect(linesOf(whole.transcript)).toEqual(agentLines(7));
  expect(await callApi(user, "GET", `/prompts/saved/${id}/calls`)).toMatchObject([
    { output: "Found Locker 7", cost: whole.cost },
  ]);
  const [ledger] = await stack.sql(
    "select count(*)::int as calls, sum(cost)::float8 as cost from usage_records where purpose = 'api' and user_id = $1",
    [user.id],
  );
  expect(ledger).toEqual({ calls: 4, cost: whole.cost });

  const events = await callApi(user, "POST", `/prompts/saved/${id}/run?stream=true`, values);
  expect(events.match(/^event: delta\n.*/gm)).toEqual(['event: delta\ndata: {"text":"Found Locker 7"}']);
});

test("results and steps outlast a client that knows nothing of them, and follow a renamed column", async () => {
  const task = await createTask(user, agentTask(1));
  const path = `/tasks/${task.id}/variants/${task.variants[0].id}/upsert`;
  await callApi(user, "PUT", path, { max_steps: 4 });
  await callApi(user, "PUT", path, {
    functions: [{ name: "look_up", description: "New" }],
    parameters: { temperature: 0 },
  });
  await callApi(user, "POST", `/datasets/${task.datasetId}/rename-column`, { from: "locker", to: "box" });
  const [variant] = (await callApi(user, "GET", `/tasks/${task.id}`)).promptVariants;
  expect(variant).toMatchObject({ tool_results: { look_up: "Locker {box}" }, max_steps: 4 });
  expect(variant.functions).toEqual([{ name: "look_up", description: "New" }]);
  await expect(callApi(user, "PUT", path, { tool_results: { lookup: "" } })).rejects.toThrow("has no tool");
});

test("a tool's result may not hand the model its expected answer", async () => {
  const fields = agentTask(1);
  fields.prompts[0].tools = [{ ...LOOK_UP, result: "{calls}" }];
  await expect(estimateOf(await createTask(user, fields))).rejects.toThrow(
    "the expected answer of the evaluator",
  );
});
