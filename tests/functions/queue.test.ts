import { expect, test } from "vitest";
import { callApi, createTask, finishedRun, rowsOf, runTask, startTask, until } from "../support/runs.ts";
import { lastMessage, numberedRows, useProduct } from "../support/use-product.ts";

const { stack, provider, answer, generations } = await useProduct({
  ASSAY_CONCURRENCY: "8",
  ASSAY_LEASE_SECONDS: "5",
});
const user = await stack.signUp();
const idle = () =>
  until(async () => (await stack.sql("select 1 from leases")).length === 0, "the leases to end");

/** Holds every generation open until it is released. */
function holdGenerations() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  answer({ generate: () => released });
  return release;
}

test("more than 1,000 rows are all run and averaged, within the connection's concurrency", async () => {
  const run = await runTask(user, await createTask(user, { rows: numberedRows(1100) }));
  expect(run.configs).toMatchObject([{ scored: 1100, results: 1100, mean: 1 }]);
  expect(new Set(generations().map(lastMessage)).size).toBe(1100);
  expect(provider.requests).toHaveLength(2200);
  expect(provider.peakConcurrency).toBeLessThanOrEqual(8);
  expect(await stack.sql("select 1 from jobs")).toEqual([]);
});

test("cancelling keeps the calls in flight and starts no more, and resuming finishes the rest", async () => {
  const release = holdGenerations();
  const { id } = await startTask(user, await createTask(user, { rows: numberedRows(30) }));
  await until(() => generations().length === 8);
  await callApi(user, "POST", `/evaluation-sessions/${id}/cancel`);
  await until(
    async () => (await stack.sql("select 1 from leases")).length === 8,
    "the waiting jobs to be returned",
  );
  release();
  await idle();
  expect(await finishedRun(user, id)).toMatchObject({
    status: "cancelled",
    configs: [{ results: 8, scored: 0 }],
  });

  await callApi(user, "POST", `/evaluation-sessions/${id}/resume`);
  expect((await finishedRun(user, id)).configs).toMatchObject([{ scored: 30 }]);
  expect(generations()).toHaveLength(30);
});

test("deleting a task stops its run, and the calls in flight are still charged", async () => {
  const release = holdGenerations();
  const task = await createTask(user, { rows: numberedRows(30) });
  const { id } = await startTask(user, task);
  await until(() => generations().length === 8);
  await rowsOf(user.db.from("tasks").delete().eq("id", task.id));
  await until(
    async () => (await stack.sql("select 1 from leases")).length === 8,
    "the waiting jobs to be returned",
  );
  release();
  await idle();
  expect(await rowsOf(user.db.from("usage_records").select().eq("run_id", id))).toHaveLength(8);
  expect(provider.requests).toHaveLength(8);
});

test("a run finishes by itself after the stack is killed, with one result for each cell", async () => {
  answer({ generate: () => ({ delayMs: 50 }) });
  const { id } = await startTask(user, await createTask(user, { rows: numberedRows(150) }));
  await until(() => generations().length >= 40);
  await stack.restart({ signal: "SIGKILL" });

  const run = await finishedRun(user, id);
  expect(run.results.map(({ output }) => output)).toEqual(
    numberedRows(150).map(({ question }) => `echo: Answer: ${question}`),
  );
  const [ledger] = await stack.sql(
    "select count(*) filter (where not estimated) as stored, sum(cost) as cost from usage_records where run_id = $1",
    [id],
  );
  expect(ledger).toEqual({ stored: 300, cost: run.spent });
});

test("a snapshot written around the API fails its own jobs and nothing else", async () => {
  const task = await createTask(user);
  const model = { provider: "openai", model: "gpt-6-luna", parameters: { maxTokens: 5 } };
  const prompt = {
    ...model,
    label: "A",
    messages: [{ role: 7 }],
    tools: [],
    response_format: "text",
    response_schema: "",
  };
  const p_run = {
    task_id: task.id,
    dataset_id: task.datasetId,
    name: "Direct",
    description: "",
    repeats: 1,
    prompts: [prompt],
    configs: [{ ...model, label: "A", prompt: 0 }],
    evaluators: [],
  };
  const id = await rowsOf(user.db.rpc("create_run", { p_run }));
  await rowsOf(user.db.rpc("start_run", { p_run: id }));

  expect((await finishedRun(user, id)).results[0].error).toContain("could not be built: messages.0.role");
  expect(provider.requests).toEqual([]);
});

test("the worker answers only to its own secret", async () => {
  for (const token of [user.token, stack.publishableKey, stack.secretKey]) {
    const response = await fetch(`${stack.url}/functions/v1/worker`, {
      method: "POST",
      headers: { authorization: `Bearer ${token}` },
    });
    expect(response.status).toBe(401);
  }
});
