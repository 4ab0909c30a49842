import { describe, expect, onTestFinished, test } from "vitest";
import { promptVariables } from "../../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { judgedSection, lastMessage, verdict } from "../../support/model-calls.ts";
import { strictSchemaProblem } from "../../support/provider/strict-schema.ts";
import { answering, helperCalls, helperOf } from "../../support/assistant.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, runTask } from "../../support/runs.ts";
import { startStack } from "../../support/stack.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer } = await useProduct();
const user = await stack.signUp();
const PROMPT =
  "Label this {ticket} from a {plan} customer as billing or bug. Never say sorry. Use at most 3 words.";
const ticketTask = (extra = {}) => createTask(user, { prompts: [PROMPT], rows: [], ...extra });
const generate = (task, helper, body = {}) =>
  callApi(user, "POST", `/tasks/${task.id}/generate_${helper}`, body);

/** The assistant's calls get these replies in turn. */
function replyWith(...replies) {
  provider.reset();
  answer({ generate: () => answering(replies.shift()) });
}

/** A finished run in which cases 0, 3, 6 and 9 fail. */
async function runWithFailures(owner, rows, extra = {}) {
  answer({
    judge: (body) =>
      verdict(
        /case-\d*[0369]x/i.test(judgedSection(body, "output")) ? 0.1 : 1,
        `On ${judgedSection(body, "output")}`,
      ),
  });
  const task = await createTask(owner, { prompts: ["Answer {question}"], rows });
  return { task, run: await runTask(owner, task, extra) };
}
const cases = (count) =>
  Array.from({ length: count }, (_, n) => ({ question: `case-${n}x`, note: `note-${n}x` }));
const improve = (run, owner = user) =>
  owner.api("POST", `/evaluation-sessions/${run.id}/improve`, { config_id: run.configs[0].id });

/** A request for every helper but the task name, which has a fallback. */
async function helperRoutes(owner) {
  const { task, run } = await runWithFailures(owner, cases(4));
  const of = (helper) => `/tasks/${task.id}/generate_${helper}`;
  return {
    alternative: ["POST", of("prompt")],
    refinement: ["POST", of("prompt"), { hint: "Shorter", messages: task.variants[0].messages }],
    schema: ["GET", of("schema")],
    goals: ["POST", of("goals")],
    sample: ["POST", of("sample")],
    samples: ["POST", of("samples")],
    rewrite: ["POST", `/evaluation-sessions/${run.id}/improve`, { config_id: run.configs[0].id }],
  };
}
const routes = await helperRoutes(user);

describe.each([
  ["fails", { status: 400, error: { message: "Bad day." } }, 1, "answered 400: Bad day."],
  ["refuses", { refusal: "I will not." }, 1, "The model refused: I will not."],
  ["filters", { content: "", finishReason: "content_filter" }, 1, "content filter withheld"],
  ["is cut off", { content: '{"system": "You', finishReason: "length" }, 2, "cut off by the token limit"],
  ["returns the wrong shape", { content: '{"surprise": 1}' }, 2, "It has the wrong shape"],
  ["returns prose", { content: "Sure! Here you go." }, 2, "It is not a JSON object."],
])("when the provider %s", (_what, reply, calls, message) => {
  test.each(Object.keys(routes))("the %s helper says so", async (helper) => {
    answer({ generate: () => reply });
    const { status, body } = await user.api(...routes[helper]);
    expect([status, body.detail, provider.requests.length]).toEqual([
      502,
      expect.stringContaining(message),
      calls,
    ]);
  });

  test("a task is named after its first sentence", async () => {
    answer({ generate: () => reply });
    const named = await callApi(user, "POST", "/tasks/generate_task_name", {
      prompt: "Sort v2.1 tickets. Be quick.",
    });
    expect(named).toMatchObject({ name: "Sort v2.1 tickets", problem: expect.stringContaining(message) });
  });
});

test("a passing fault is retried, a bad answer is repaired once, and every answered call is metered", async () => {
  const spender = await stack.signUp();
  const replies = [
    { status: 503 },
    { content: "No JSON" },
    { content: '```json\n{"name": "“Ticket\\u0000 Triage.”"}\n```' },
  ];
  answer({ generate: () => replies.shift() });
  const named = await callApi(spender, "POST", "/tasks/generate_task_name", { prompt: "Sort tickets" });

  expect(named).toEqual({ name: "Ticket\uFFFD Triage", simulated: false });
  expect(provider.requests[2].body.messages.slice(2)).toEqual([
    { role: "assistant", content: "No JSON" },
    { role: "user", content: expect.stringContaining("It is not a JSON object.") },
  ]);
  const records = await stack.sql(
    "select purpose from public.usage_records where user_id = $1 and cost > 0",
    [spender.id],
  );
  expect(records).toEqual([{ purpose: "assistant" }, { purpose: "assistant" }]);
});

test("at the limit no helper reaches the provider", async () => {
  const spender = await stack.signUp();
  const own = await helperRoutes(spender);
  await stack.sql("update public.accounts set limit_override = 0 where user_id = $1", [spender.id]);
  provider.reset();
  for (const request of [
    ...Object.values(own),
    ["POST", "/tasks/generate_task_name", { prompt: "Sort tickets" }],
  ]) {
    const { status, body } = await spender.api(...request);
    expect([request[1], status, body.detail.error]).toEqual([request[1], 403, "account_limit_reached"]);
  }
  expect(provider.requests).toEqual([]);
});

test("another user's task and session are not found", async () => {
  const other = await stack.signUp();
  for (const request of Object.values(routes)) expect((await other.api(...request)).status).toBe(404);
  expect(provider.requests).toEqual([]);
});

test("a prompt keeps the task's variables and its example turns", async () => {
  const example = [
    { role: "user", content: "Charged twice" },
    { role: "assistant", content: "billing" },
  ];
  const task = await ticketTask({
    prompts: [
      { messages: [{ role: "system", content: "Label." }, ...example, { role: "user", content: PROMPT }] },
    ],
  });
  replyWith(
    { approach: "A", system: "Be {tone}.", user: "{ticket}" },
    { approach: "Criteria.", system: "Decide.", user: "{ticket}" },
  );
  const reply = await generate(task, "prompt");

  expect(lastMessage(provider.requests[1].body)).toContain("variables that the task does not have: {tone}");
  expect(reply.prompt_variant.messages).toEqual([
    { role: "system", content: "Decide." },
    ...example,
    { role: "user", content: "{ticket}\n\nplan:\n{plan}" },
  ]);
  expect(reply.prompt_content).toMatch(/^Decide\.[^]*\{plan\}$/);

  replyWith({ reply: "Added.", system: "Be {tone}.", user: "{ticket} {plan}" });
  const chat = [
    { role: "user", content: "First wish" },
    { role: "assistant", content: "Done." },
  ];
  const refined = await generate(task, "prompt", {
    hint: "Add a {tone}",
    chat,
    messages: reply.prompt_variant.messages,
  });
  expect(promptVariables(refined.prompt_variant.messages)).toEqual(["plan", "ticket", "tone"]);
  expect(lastMessage(provider.requests[0].body)).toMatch(/Decide\.[^]*First wish[^]*Add a \{tone\}/);
});

test("an alternative that repeats the prompt is sent back", async () => {
  const task = await ticketTask();
  const same = {
    approach: "None.",
    system: "",
    user: PROMPT.toUpperCase().replace(/\{\w+\}/g, (name) => name.toLowerCase()),
  };
  replyWith(same, same);
  expect((await user.api("POST", `/tasks/${task.id}/generate_prompt`)).body.detail).toContain(
    "same as a prompt",
  );
});

test("an empty task is refused before any call", async () => {
  const task = await ticketTask({ prompts: [""] });
  const refusals = await Promise.all(
    ["prompt", "sample", "goals"].map((helper) => user.api("POST", `/tasks/${task.id}/generate_${helper}`)),
  );
  expect(refusals.map(({ body }) => body.detail)).toEqual([
    "Describe the prompt you want to generate",
    "No variables found in prompts. Add placeholders like {variable} to your prompt first.",
    expect.stringContaining("Write a prompt or describe the task first"),
  ]);
  expect(provider.requests).toEqual([]);
});

test("a schema passes the provider's strict rules", async () => {
  const field = (name, type, extra = {}) => ({
    name,
    type,
    description: "",
    choices: [],
    list: false,
    nullable: false,
    fields: [],
    ...extra,
  });
  replyWith({
    fields: [
      field("label", "string", { choices: ["billing", "bug", "bug"], nullable: true }),
      field("line items", "object", { list: true, fields: [field("price", "number")] }),
    ],
  });
  const schema = JSON.parse(
    (await callApi(user, "GET", `/tasks/${(await ticketTask()).id}/generate_schema`)).schema,
  );
  expect(strictSchemaProblem(schema)).toBeUndefined();
  expect(schema.properties).toMatchObject({
    label: { anyOf: [{ enum: ["billing", "bug"] }, { type: "null" }] },
    line_items: { type: "array", items: { required: ["price"] } },
  });
});

describe("goals", () => {
  const check = (name, type, evidence, value = "") => ({ name, type, evidence, value });
  const reply = {
    judged: ["quality", "Grounded"].map((name) => ({ name, goal: "It is.", instructions: "1 if so." })),
    checks: [
      check("Right label", "exact", "as billing or bug"),
      check("Right number", "number", "billing"),
      check("No apology", "excludes", "never say sorry", "sorry"),
      check("Signed", "contains", "Sign your name", "Regards"),
      check("Broken", "max_words", "3 words", "three"),
      check("Short", "max_words", "at most 3 words", "3"),
    ],
  };

  test("are added with the free checks that the prompt gives grounds for", async () => {
    const task = await ticketTask();
    replyWith(reply);
    await generate(task, "goals");
    expect(
      await rowsOf(user.db.from("evaluators").select().eq("task_id", task.id).order("position")),
    ).toMatchObject([
      { name: "Quality" },
      { name: "Grounded", type: "judge" },
      { name: "Right label", type: "exact", expected_column: "expected" },
      { name: "No apology", type: "contains", options: { text: "sorry", negate: true } },
      { name: "Short", type: "length", options: { unit: "words", max: 3 } },
    ]);
  });

  test("keep the prompt's variables, and make text of any other name in braces", async () => {
    const task = await ticketTask({ rows: [{ ticket: "Lamp", plan: "free" }], evaluators: [] });
    const evidence = "Never say sorry.";
    replyWith({
      checks: [{ evidence, type: "excludes", value: "{name}", name: "No placeholder" }],
      judged: [{ name: "Fit", goal: "Fits {plan}, leaves no {name}", instructions: "0 for {{blank}}" }],
    });
    await generate(task, "goals");
    answer();
    expect(await runTask(user, task)).toMatchObject({ errors: 0, configs: [{ mean: 1 }] });
    const [judging] = helperCalls(provider, "verdict");
    expect(judgedSection(judging, "rubric goal")).toBe("Fits free, leaves no {name}");
    expect(judgedSection(judging, "rubric instructions")).toBe("0 for {{blank}}");
  });

  test("never need a column that the samples lack", async () => {
    const task = await ticketTask({ rows: [{ ticket: "Help", plan: "free" }] });
    replyWith(reply);
    expect((await generate(task, "goals")).kpis.map(({ name }) => name)).toEqual([
      "Grounded",
      "No apology",
      "Short",
    ]);
  });
});

describe("samples", () => {
  const row = (ticket, plan = "free") => ({ ticket, plan, label: "bug" });
  const labelled = () =>
    ticketTask({
      rows: [row("It crashes")],
      evaluators: [{ name: "Label", type: "exact", expected_column: "label" }],
    });

  test("fill every column, repeat nothing and include hard cases", async () => {
    const task = await labelled();
    replyWith(
      { typical: [row("it  CRASHES"), row("Blank", " "), row("Slow")], hard: [row("Slow")], reply: "" },
      { typical: [row("Slow"), row("slow"), row("Lost")], hard: [row("Oh, great")], reply: "Fixed." },
    );
    const { columns, samples } = await generate(task, "samples", { count: 4 });

    expect(lastMessage(provider.requests[1].body)).toContain("Only 1 of the 3 typical and 1 hard");
    expect(columns).toEqual(["plan", "ticket", "label"]);
    expect(samples).toEqual([
      { variable_values: row("Slow"), hard: false },
      { variable_values: row("Lost"), hard: false },
      { variable_values: row("Oh, great"), hard: true },
    ]);
  });

  test("hold every path that the prompt reads, and every column that a rubric does", async () => {
    const task = await createTask(user, {
      prompts: ["{order.city}: {order.items[1].sku}"],
      rows: [],
      evaluators: [{ name: "Tone", goal: "Sounds {tone}" }],
    });
    const order = (...skus) => ({ city: "Rome", items: skus.map((sku) => ({ sku })) });
    const reply = (value) => ({ typical: [{ order: value, tone: "warm" }], hard: [], reply: "One." });
    replyWith(reply(order("a")), reply(order("a", "b")));
    const sample = await callApi(user, "POST", `/tasks/for-task/${task.id}/samples`, {});
    expect(sample.variable_values).toEqual({ order: JSON.stringify(order("a", "b")), tone: "warm" });
  });

  test("of typed variables are stored as text, and marked as generated", async () => {
    const task = await ticketTask();
    const variables = [
      { name: "ticket", type: "object" },
      { name: "plan", type: "number" },
    ];
    await rowsOf(user.db.from("tasks").update({ variables }).eq("id", task.id));
    const typed = (plan) => ({
      typical: [{ ticket: [{ key: "paid", value: true }], plan }],
      hard: [],
      reply: "",
    });
    replyWith(typed(2), typed(3));
    const first = await generate(task, "sample", { additionToPrompt: "In Welsh" });
    await callApi(user, "POST", `/tasks/for-task/${task.id}/samples`);

    expect(lastMessage(provider.requests[0].body)).toContain("In Welsh");
    expect(
      await rowsOf(user.db.from("dataset_rows").select().eq("dataset_id", task.datasetId).order("position")),
    ).toMatchObject([
      { id: first.id, generated: true, variable_values: { ticket: '{"paid":true}', plan: "2" } },
      { generated: true, variable_values: { plan: "3" } },
    ]);
  });
});

describe("improving from failures", () => {
  const numbersIn = (text) =>
    [...new Set([...text.matchAll(/(?:case|note)-(\d+)x/gi)].map((match) => Number(match[1])))].sort();

  test("no held-out row reaches the rewriting model, and the comparison runs on those rows alone", async () => {
    // Every input is there twice, the second time in capitals.
    const rows = [
      ...cases(10),
      ...cases(10).map(({ question, note }) => ({ question: ` ${question.toUpperCase()}`, note })),
    ];
    const { run } = await runWithFailures(user, rows);
    replyWith(
      { diagnosis: "Bad.", system: "", user: "Answer {note}" },
      { diagnosis: "Too vague.", system: "Be exact.", user: "Answer {question}" },
    );
    const { body: improvement } = await improve(run);
    const sent = JSON.stringify(helperCalls(provider, "rewritten_prompt"));

    provider.reset();
    answer({ judge: (body) => verdict(JSON.stringify(body.messages).includes("Be exact.") ? 1 : 0.25) });
    await callApi(user, "POST", `/evaluation-sessions/${improvement.session_id}/start`);
    const trial = await finishedRun(user, improvement.session_id);
    const tested = numbersIn(JSON.stringify(provider.requests.filter(({ body }) => !helperOf(body))));
    const read = numbersIn(sent);

    expect(improvement).toMatchObject({ cases: 2, held_out: 10, note: "Too vague." });
    expect([read.length, tested.length, tested.filter((n) => read.includes(n))]).toEqual([2, 5, []]);
    expect([read, tested].map((side) => side.filter((n) => n % 3 === 0).length)).toEqual([2, 2]);
    expect(sent).toContain(`Quality (0.10): On echo: Answer case-${read[0]}x`);
    expect(trial.configs).toMatchObject([
      { label: "Original", scored: 10, mean: 0.25 },
      { label: "Rewrite", scored: 10, mean: 1 },
    ]);

    provider.reset();
    await improve(run);
    expect(numbersIn(JSON.stringify(provider.requests))).toEqual(read);
  });

  test("the estimate holds after an early stop, and when the session reused its calls", async () => {
    const judge = (body) => verdict(judgedSection(body, "output").includes("Good") ? 1 : 0);
    answer({ judge });
    const task = await createTask(user, {
      prompts: ["Weak {question}", "Good {question}"],
      rows: cases(100),
    });
    const stopped = await runTask(user, task, { config: { early_stop: true } });
    expect(stopped.configs[0].results).toBeLessThan(60);
    const estimateOf = (run) =>
      rowsOf(user.db.rpc("estimate_improvement", { p_run_config: run.configs[0].id }));
    const estimate = await estimateOf(stopped);

    replyWith({ diagnosis: "Vague.", system: "", user: "Good {question}" });
    const { session_id } = (await improve(stopped)).body;
    answer({ judge });
    await callApi(user, "POST", `/evaluation-sessions/${session_id}/start`);
    const trial = await finishedRun(user, session_id);
    expect(estimate).toMatchObject({ rows: trial.row_count, calls: trial.total_calls });
    expect(estimate.cost / trial.spent).toBeCloseTo(1, 1);

    const small = await createTask(user, { prompts: ["Weak {question}"], rows: cases(4) });
    const paid = await runTask(user, small);
    const reused = await runTask(user, small, { config: { reuse: true } });
    expect(reused.spent).toBe(0);
    expect((await estimateOf(reused)).cost / paid.spent).toBeCloseTo(1, 1);
  });

  test.each([
    ["too few different samples", [...cases(3), ...cases(3)], "at least 4 different samples"],
    ["no failure", [1, 2, 4, 5].map((n) => ({ question: `case-${n}x` })), "nothing to learn from"],
  ])("a session with %s is refused before any call", async (_what, rows, message) => {
    const { run } = await runWithFailures(user, rows);
    provider.reset();
    expect([(await improve(run)).body.detail, provider.requests]).toEqual([
      expect.stringContaining(message),
      [],
    ]);
  });
});

test("with no key, every helper works on the sandbox and says that it is simulated", async () => {
  const offline = await startStack();
  onTestFinished(() => offline.stop());
  const newcomer = await offline.signUp();
  const task = await createTask(newcomer, { prompts: [PROMPT], rows: [] });
  const ask = (helper, body = {}) => callApi(newcomer, "POST", `/tasks/${task.id}/generate_${helper}`, body);
  const answers = await Promise.all([
    ask("prompt"),
    ask("prompt", { hint: "Shorter", messages: task.variants[0].messages }),
    ask("samples", { count: 6 }),
    ask("goals"),
    callApi(newcomer, "GET", `/tasks/${task.id}/generate_schema`),
    callApi(newcomer, "POST", "/tasks/generate_task_name", { prompt: PROMPT }),
  ]);
  const [alternative, refined, { samples }, , { schema }, named] = answers;
  const rows = samples.map(({ variable_values }) => ({ dataset_id: task.datasetId, variable_values }));
  await rowsOf(newcomer.db.from("dataset_rows").insert(rows));
  const run = await runTask(newcomer, task);
  const { body: rewrite } = await improve(run, newcomer);

  expect([...answers, rewrite].map(({ simulated }) => simulated)).toEqual(Array(7).fill(true));
  for (const { messages } of [alternative.prompt_variant, refined.prompt_variant, rewrite]) {
    expect(promptVariables(messages)).toEqual(["plan", "ticket"]);
  }
  expect([strictSchemaProblem(JSON.parse(schema)), named.problem]).toEqual([undefined, undefined]);
  expect(run).toMatchObject({ status: "completed", row_count: 6, errors: 0 });
});
