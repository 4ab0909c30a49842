import { expect, test } from "vitest";
import { createGate } from "../../support/gate.ts";
import { lastMessage } from "../../support/model-calls.ts";
import { callApi, rowsOf } from "../../support/requests.ts";
import { createTask, finishedRun, numberedRows, runTask, startTask } from "../../support/runs.ts";
import { runOrdeal } from "../../support/ordeal.ts";
import { until } from "../../support/until.ts";
import { useProduct } from "../../support/use-product.ts";

const { stack, provider, answer, generations } = await useProduct({
  ASSAY_CONCURRENCY: "8",
  ASSAY_LEASE_SECONDS: "3",
});
const user = await stack.signUp();
const idle = () =>
  until(async () => (await stack.sql("select 1 from leases")).length === 0, "the leases to end");

/** Holds every generation open until it is released. */
function holdGenerations() {
  const { opened: released, open: release } = createGate();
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

test("a run finishes by itself after kill -9, with one result for each cell and an exact ledger", async () => {
  const { lost } = await runOrdeal({ stack, provider, calls: 200, crashes: 2, seed: 1 });
  expect(lost).toBeGreaterThan(0);
});

test("a provider that fails a fifth of its calls costs nothing more and loses nothing", async () => {
  const outcome = await runOrdeal({ stack, provider, calls: 100, faultShare: 0.2, seed: 2 });
  expect(outcome).toMatchObject({ repeated: 0, lost: 0 });
  expect(outcome.faults).toBeGreaterThan(10);
});

test("one user's 20,000 calls do not hold up another's 10", async () => {
  const other = await stack.signUp();
  const small = await createTask(other, { prompts: ["Small: {question}"], rows: numberedRows(5) });
  answer({ generate: () => ({ delayMs: 100 }) });
  const large = await startTask(user, await createTask(user, { rows: numberedRows(1000) }), {
    config: { repeats: 10 },
  });
  await until(() => generations().length > 8);
  await runTask(other, small);
  await callApi(user, "POST", `/evaluation-sessions/${large.id}/cancel`);
  await idle();

  // First come, first served would put the 700 jobs that are queued ahead between them.
  const places = provider.requests.flatMap(({ body }, place) =>
    JSON.stringify(body).includes("Small:") ? [place] : [],
  );
  expect([large.total_calls, places.length]).toEqual([20_000, 10]);
  expect(places.at(-1) - places[0]).toBeLessThan(100);
  expect(places[0]).toBeLessThan(400);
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

test("a large run is completed once nothing is left of it, and no sooner", async () => {
  const release = holdGenerations();
  const { id } = await startTask(user, await createTask(user, { rows: numberedRows(3) }));
  await stack.sql("update runs set total_calls = 100000 where id = $1", [id]);
  await rowsOf(stack.service().rpc("complete_run", { p_run: id }));
  expect(await stack.sql("select status from runs where id = $1", [id])).toEqual([{ status: "in_progress" }]);
  release();
  expect(await finishedRun(user, id)).toMatchObject({
    status: "completed",
    summary: { configs: [{ scored: 3, mean: 1 }] },
  });
});
