import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { lastMessage } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { runTask } from "../../support/runs.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, answer } = await useProduct();
const user = await stack.signUp();
const stranger = await stack.signUp();
const call = (method, path, body?) => callApi(user, method, path, body);
const SCHEMA = '{"type": "object", "properties": {"label": {"type": "string"}}}';

async function refusal(method, path, body?) {
  const answered = await user.api(method, path, body);
  return `${answered.status} ${answered.body.detail}`;
}

async function taskWithVariant(fields = { content: "Answer: {question}" }) {
  const { id } = await call("POST", "/tasks", { name: "Triage" });
  return { path: `/tasks/${id}`, id, variant: await call("POST", `/tasks/${id}/variants`, fields) };
}

async function deployedPrompt(taskId) {
  const deployed = `select prompt from variant_versions v join tasks t on t.deployed_version_id = v.id where t.id = $1`;
  return (await stack.sql(deployed, [taskId]))[0]?.prompt;
}

test("tasks are created with defaults, listed newest first in pages, and deleted", async () => {
  expect(await refusal("GET", "/tasks/latest")).toBe("404 Task not found");
  const first = await call("POST", "/tasks", { name: " First " });
  expect(first).toMatchObject({
    name: "First",
    priority: "medium",
    status: "active",
    tags: [],
    promptVariants: [],
    selectedVariantId: null,
    useSchema: false,
    metrics: { totalVariants: 0, totalUsage: 0, averageSuccessRate: null, performanceTrend: "stable" },
  });
  expect((Date.parse(first.dueDate) - Date.parse(first.createdAt)) / 86_400_000).toBeCloseTo(30, 0);

  const fields = {
    id: randomUUID(),
    name: "1.50",
    category: "Support",
    tags: ["a,b", '"c"'],
    priority: "high",
    assignedTo: "owner@example.test",
  };
  const second = await call("POST", "/tasks", { ...fields, dueDate: "2031-03-09T12:00:00.000Z" });
  expect(second).toMatchObject(fields);
  expect(new Date(second.dueDate).toISOString()).toBe("2031-03-09T12:00:00.000Z");
  expect((await user.api("POST", "/tasks", fields)).status).toBe(409);
  expect(await refusal("POST", "/tasks", { name: " " })).toBe("400 name: Task name is required");

  const page = await user.api("GET", "/tasks?limit=1");
  expect(page.body.map(({ id }) => id)).toEqual([second.id]);
  expect(page.headers.get("x-total-count")).toBe("2");
  expect(page.headers.get("link")).toContain("offset=1");

  await call("PUT", `/tasks/${first.id}`, { description: "Now the latest", dueDate: null });
  expect(await call("GET", "/tasks/latest")).toMatchObject({
    name: "First",
    description: "Now the latest",
    dueDate: null,
  });
  expect((await user.api("DELETE", `/tasks/${first.id}`)).status).toBe(204);
  expect(await refusal("GET", `/tasks/${first.id}`)).toBe("404 Task not found");
});

test("a task carries its KPIs, variables and schema, and a refused change stores nothing", async () => {
  const { path } = await taskWithVariant();
  const saved = await call("PUT", path, {
    kpis: [
      { id: "kpi1", name: "Tone", goal: "Kind" },
      { name: "Label", type: "exact", expected_column: "label" },
    ],
    variables: [
      { name: "question", type: "date" },
      { name: "count", type: "number", required: false },
    ],
    responseSchema: SCHEMA,
    useSchema: true,
    metrics: { totalVariants: 99 },
  });
  expect(saved).toMatchObject({
    variables: [
      { name: "question", type: "string" },
      { name: "count", type: "number", required: false },
    ],
    responseFormat: "schema",
    metrics: { totalVariants: 1 },
  });
  const updatedAt = expect.any(String);
  const metrics = { ...saved.metrics, lastActivity: updatedAt };
  expect(await call("PUT", path, saved)).toEqual({ ...saved, updatedAt, metrics });

  const label = saved.kpis[1];
  const renamed = await call("PUT", path, {
    ...saved,
    useSchema: false,
    kpis: [{ id: label.id, name: "Queue" }],
  });
  expect(renamed).toMatchObject({ responseFormat: "text", kpis: [{ ...label, name: "Queue" }] });

  expect(await refusal("PUT", path, { kpis: [{ name: "Match", type: "exact" }] })).toMatch(
    /^400 kpis.0: Choose the column/,
  );
  expect(await refusal("PUT", path, { useSchema: true, responseSchema: "[]" })).toMatch(
    /^400 responseSchema: /,
  );
  expect(await refusal("PUT", path, { variables: [{ name: "a" }, { name: "a " }] })).toMatch(/same name/);
  expect(await refusal("PUT", path, { name: "Lost", kpis: [], selectedVariantId: randomUUID() })).toBe(
    "404 Variant not found",
  );
  expect(await call("GET", path)).toMatchObject({ name: "Triage", kpis: [{ name: "Queue" }] });
});

test("content is a view of the messages, and each distinct saved prompt is a version", async () => {
  const system = { role: "system", content: "Be brief." };
  const { path, variant } = await taskWithVariant({ messages: [system, { role: "user", content: "One" }] });
  const fallback = (await call("GET", "/llm-models")).find((model) => model.default);
  expect(variant).toMatchObject({
    name: "Prompt A",
    content: "One",
    order: 0,
    version: 1,
    status: "draft",
    model: fallback.id,
    createdBy: user.id,
    parameters: { temperature: 0.7, maxTokens: 512 },
  });

  const put = (body) => call("PUT", `/tasks/variants/${variant.id}`, body);
  const edited = await put({ ...variant, content: "Two" });
  expect(edited).toMatchObject({ version: 2, messages: [system, { role: "user", content: "Two" }] });
  expect(await put({ ...edited, messages: variant.messages })).toMatchObject({ content: "One", version: 1 });
  expect(await put({ name: "Renamed" })).toMatchObject({ name: "Renamed", content: "One", version: 1 });
  expect(await refusal("PUT", `/tasks/variants/${variant.id}`, { name: "n".repeat(101) })).toBe(
    "400 name: Prompt name must be less than 100 characters",
  );

  const id = randomUUID();
  const upsert = (body) => call("PUT", `${path}/variants/${id}/upsert`, body);
  expect(
    await upsert({ model: "claude-x", content: "Hi", useSchema: true, outputSchema: SCHEMA }),
  ).toMatchObject({
    id,
    label: "Prompt B",
    provider: "anthropic",
    parameters: { responseFormat: "structured" },
  });
  expect(await upsert({ parameters: { temperature: 0 } })).toMatchObject({ useSchema: true, content: "Hi" });
  expect(await upsert({ useSchema: false, parameters: { responseFormat: "json" } })).toMatchObject({
    useSchema: false,
    parameters: { responseFormat: "json" },
  });
  expect((await user.api("POST", `${path}/variants`, { id })).status).toBe(409);
  expect((await user.api("DELETE", `${path}/variants/${id}`)).status).toBe(204);
  expect((await call("GET", path)).promptVariants.map(({ name }) => name)).toEqual(["Renamed"]);
});

test("a deployment is the version that a run records, and stays until it is selected again", async () => {
  const { id, path, variant } = await taskWithVariant({
    messages: [{ id: "m1", role: "user", content: "Label {question}" }],
  });
  await call("POST", "/task-samples", { task_id: id, variable_values: { question: "Why?" } });
  const selected = await call("PUT", path, {
    responseSchema: SCHEMA,
    useSchema: true,
    selectedVariantId: variant.id,
  });
  expect(selected).toMatchObject({
    selectedVariantId: variant.id,
    selectedVersion: 2,
    changedSinceSelected: false,
  });
  expect(await deployedPrompt(id)).toMatchObject({ response_format: "schema", response_schema: SCHEMA });
  const session = await call("POST", "/evaluation-sessions", {
    task_id: id,
    prompts: [{ ...variant, label: "A", variantId: variant.id }],
  });
  expect(session.prompts[0].version).toBe(2);

  await call("PUT", `/tasks/variants/${variant.id}`, { content: "Sort {question}" });
  expect(await call("PUT", path, { ...selected, name: "Sent back" })).toMatchObject({
    selectedVersion: 2,
    changedSinceSelected: true,
  });
  expect((await deployedPrompt(id)).messages).toEqual([{ role: "user", content: "Label {question}" }]);
  expect(await call("PUT", path, { selectedVariantId: variant.id })).toMatchObject({
    selectedVersion: 3,
    changedSinceSelected: false,
  });

  const blank = await call("POST", `${path}/variants`, {});
  expect(await refusal("PUT", path, { selectedVariantId: blank.id })).toMatch(/^400 An empty prompt/);
  await call("PUT", path, { selectedVariantId: null });
  expect(await deployedPrompt(id)).toBeUndefined();
});

test("a task's samples are the rows of its own dataset", async () => {
  const { id } = await taskWithVariant();
  const first = await call("POST", `/tasks/for-task/${id}/samples`, {
    variable_values: { question: "007", count: 2, tags: ["a"] },
  });
  expect(first).toMatchObject({
    task_id: id,
    variable_values: { question: "007", count: "2", tags: '["a"]' },
  });
  const second = await call("POST", "/task-samples", { task_id: id, variable_values: { question: "b" } });
  await call("PUT", `/task-samples/${second.id}`, { variable_values: { question: "c" } });
  expect((await user.api("POST", "/task-samples", { task_id: id, variable_values: {} })).status).toBe(400);

  const page = await user.api("GET", `/task-samples/by-task/${id}?offset=1`);
  expect(page.body).toMatchObject([{ id: second.id, variable_values: { question: "c" } }]);
  expect(page.headers.get("x-total-count")).toBe("2");
  expect((await user.api("DELETE", `/task-samples/${first.id}`)).status).toBe(204);
  expect(await refusal("DELETE", `/task-samples/${first.id}`)).toBe("404 Sample not found");
  expect(await rowsOf(user.db.from("datasets").select("row_count").eq("task_id", id))).toEqual([
    { row_count: 1 },
  ]);
});

test("another user's task, variant and sample are not found", async () => {
  const { id, path, variant } = await taskWithVariant();
  const values = { task_id: id, variable_values: { question: "Mine" } };
  const sample = await call("POST", "/task-samples", values);
  const before = await call("GET", path);
  const theirs = await callApi(stranger, "POST", "/tasks", { name: "Theirs" });
  for (const [method, address, body] of [
    ["GET", path],
    ["PUT", path, { name: "Taken" }],
    ["DELETE", path],
    ["POST", `${path}/variants`, {}],
    ["PUT", `/tasks/variants/${variant.id}`, {}],
    ["PUT", `${path}/variants/${variant.id}/upsert`, {}],
    ["DELETE", `${path}/variants/${variant.id}`],
    ["PUT", `/tasks/${theirs.id}`, { selectedVariantId: variant.id }],
    ["GET", `/task-samples/by-task/${id}`],
    ["POST", `/tasks/for-task/${id}/samples`, values],
    ["POST", "/task-samples", values],
    ["PUT", `/task-samples/${sample.id}`, values],
    ["DELETE", `/task-samples/${sample.id}`],
  ]) {
    expect((await stranger.api(method, address, body)).status, `${method} ${address}`).toBe(404);
  }
  expect(await call("GET", path)).toEqual(before);
  expect((await callApi(stranger, "GET", "/tasks")).map(({ name }) => name)).toEqual(["Theirs"]);
});

async function copyExample(example) {
  const id = await rowsOf(
    user.db.rpc("copy_example", { p_example: example, p_provider: "openai", p_model: "gpt-4.1-mini" }),
  );
  const variants = await rowsOf(user.db.from("variants").select().eq("task_id", id).order("position"));
  const rows = (await call("GET", `/task-samples/by-task/${id}`)).map((sample) => sample.variable_values);
  return { id, variants, rows };
}

test.each([
  ["order-extraction", "message", "expected"],
  ["support-reply", "question", "policy"],
])("the example %s runs as copied, and right answers score 1", async (example, input, output) => {
  const task = await copyExample(example);
  answer({
    generate: (body) => ({
      content: task.rows.find((row) => lastMessage(body).includes(row[input]))[output],
    }),
  });
  expect((await runTask(user, task)).configs).toMatchObject([
    { mean: 1, scored: 12 },
    { mean: 1, scored: 12 },
  ]);
});

test("metrics follow from the task's runs", async () => {
  const task = await copyExample("ticket-triage");
  answer({ generate: () => ({ content: "billing" }) });
  const guessed = await runTask(user, task);
  answer({
    generate: (body) => ({ content: task.rows.find((row) => lastMessage(body).includes(row.ticket)).label }),
  });
  const known = await runTask(user, task);

  // 4 of the 16 tickets are about billing.
  const { metrics } = await call("GET", `/tasks/${task.id}`);
  expect(metrics).toMatchObject({
    totalVariants: 2,
    totalUsage: 64,
    averageSuccessRate: (0.25 + 1) / 2,
    performanceTrend: "improving",
  });
  expect(metrics.totalCost).toBeGreaterThan(0);
  expect(metrics.totalCost).toBeCloseTo(guessed.spent + known.spent, 9);
});
