import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { callApi } from "../requests.ts";
import { finishedRun, runTask, startTask } from "../runs.ts";
import { callsAs } from "./call.ts";
import { ECHO, KPI, listWith, MESSAGES, MODEL, PARAMETERS, SCHEMA, STAMPS, TOOLS, VALUES } from "./world.ts";

function session({ small }, fields) {
  const prompt = {
    id: "prompt-A",
    label: "A",
    variantId: small.variants[0].id,
    messages: MESSAGES,
    model: MODEL,
    parameters: PARAMETERS,
    functions: TOOLS,
    output_schema: SCHEMA,
    use_schema: false,
  };
  const body = {
    id: randomUUID(),
    task_id: small.id,
    prompts: [prompt],
    name: "Trial",
    description: "First",
  };
  return { owned: true, body: { ...body, ...STAMPS, ...fields }, bad: { ...body, prompts: [] } };
}

const GRID = { config: { models: [MODEL], temperatures: [0, 1] }, status: "pending" };
const finished = async ({ user, small }) => (await runTask(user, small)).id;
const same = (id) => ({ ids: [id], answer: { id } });

/** A running session that cannot finish, since the provider keeps asking it to wait. */
async function busySession({ user, provider, small }) {
  provider.script(() => ({ status: 429, headers: { "retry-after": "1" } }));
  return (await startTask(user, small)).id;
}

async function addition({ newSession, small }, answer) {
  const session_id = await newSession();
  const sample = { id: randomUUID(), task_id: small.id, variable_values: VALUES, session_id };
  return {
    ids: [session_id],
    body: { ...sample, ...STAMPS },
    bad: { variable_values: {} },
    answer: { ...sample, ...answer },
  };
}

export const SESSION_CALLS = [
  ...callsAs("token", {
    "POST /evaluation-sessions": (world) => ({
      ...session(world, GRID),
      answer: { ...GRID, name: "Trial", kpis: [{ name: "Quality" }] },
    }),
  }),
  ...callsAs("token", {
    "POST /evaluation-sessions": (world) => {
      const config = {
        dataset_id: world.small.datasetId,
        repeats: 2,
        max_cost: 1,
        early_stop: false,
        reuse: true,
      };
      const check = { name: "Same", type: "exact", expected_column: "expected", weight: 2, options: {} };
      const fields = { config, status: "created", variables: ["question"] };
      return {
        ...session(world, { ...fields, kpis: [KPI, check] }),
        answer: { ...fields, prompts: [{ label: "A", functions: TOOLS }], kpis: [{ name: "Tone" }, check] },
      };
    },
    "POST /evaluation-sessions/estimate": (world) => ({ ...session(world, GRID), answer: { calls: 4 } }),
    "GET /evaluation-sessions": ({ task, run }) => ({
      owned: true,
      query: { task_id: task.id },
      answer: listWith({ id: run.id }),
    }),
    "GET /evaluation-sessions/{id}": ({ run }) => ({
      ids: [run.id],
      answer: { id: run.id, status: "completed", progress: 100 },
    }),
    "GET /evaluation-sessions/latest-by-task/{id}": async ({ small, newSession }) => ({
      ids: [small.id],
      answer: { id: await newSession() },
    }),
    "PUT /evaluation-sessions/{id}": async ({ user, newSession }) => {
      const whole = await callApi(user, "GET", `/evaluation-sessions/${await newSession()}`);
      const changes = { name: "Renamed", status: "archived" };
      return { ids: [whole.id], body: { ...whole, ...changes }, bad: { status: "done" }, answer: changes };
    },
    "DELETE /evaluation-sessions/{id}": async ({ newSession }) => ({ ids: [await newSession()] }),
    "POST /evaluation-sessions/{id}/estimate": ({ run }) => ({ ids: [run.id], answer: { calls: 20 } }),
    "POST /evaluation-sessions/{id}/start": async ({ newSession }) => ({
      ids: [await newSession()],
      bad: { max_cost: 0 },
      answer: { status: expect.stringMatching(/in_progress|completed/) },
    }),
    "POST /evaluation-sessions/{id}/cancel": async (world) => ({
      ids: [await busySession(world)],
      answer: { status: "cancelled" },
    }),
    "POST /evaluation-sessions/{id}/resume": async (world) => {
      const id = await busySession(world);
      await callApi(world.user, "POST", `/evaluation-sessions/${id}/cancel`);
      return { ids: [id], body: { max_cost: 2 }, bad: { max_cost: 0 }, answer: { config: { max_cost: 2 } } };
    },
    "POST /evaluation-sessions/{id}/retry-failed": async (world) => ({
      ...same(await finished(world)),
      bad: { max_cost: 0 },
    }),
    "POST /evaluation-sessions/{id}/rescore": async (world) => ({
      ids: [await finished(world)],
      body: { kpis: [KPI] },
      bad: { kpis: [{}] },
      answer: { kpis: [{ name: "Tone" }] },
    }),
    "POST /evaluation-sessions/{id}/rescore/estimate": ({ run }) => ({
      ids: [run.id],
      body: { kpis: [KPI] },
      bad: { kpis: [{}] },
      answer: { calls: 10 },
    }),
    "GET /tasks/{id}/history": ({ task, run }) => ({ ids: [task.id], answer: listWith({ id: run.id }) }),
    "POST /evaluation-sessions/{id}/undo-rescore": async (world) => {
      const id = await finished(world);
      await callApi(world.user, "POST", `/evaluation-sessions/${id}/rescore`, { kpis: [KPI] });
      await finishedRun(world.user, id);
      return { ids: [id], answer: { kpis: [{ name: "Quality" }], rescore: null } };
    },
    "GET /evaluation-sessions/{id}/slices": ({ run }) => ({
      ids: [run.id],
      query: { by: "question" },
      answer: listWith({ value: "q3", rows: 1 }),
    }),
    "GET /evaluation-sessions/{id}/grading-queue": ({ run }) => ({
      ids: [run.id],
      query: { evaluator: "Quality", limit: "1" },
      answer: [{ input: [{ role: "user" }] }],
    }),
    "POST /evaluation-sessions/{id}/grades": ({ run }) => {
      const body = { evaluator: "Quality", result_id: run.results[0].id, pass: true };
      return { ids: [run.id], body, bad: { ...body, pass: undefined }, answer: body };
    },
    "GET /evaluation-sessions/{id}/fields": ({ run }) => ({ ids: [run.id], answer: [] }),
    "GET /evaluation-sessions/{id}/summary": ({ run }) => ({
      ids: [run.id],
      answer: { configs: [{ model: MODEL, mean: 0.25, scored: 10, errors: 0 }], comparisons: [] },
    }),
    "GET /evaluation-sessions/{id}/rows": ({ run }) => ({
      ids: [run.id],
      query: { limit: "1" },
      answer: [{ number: 1, results: [{ score: 0.25, context: null }] }],
    }),
    "POST /evaluation-sessions/{id}/code-jobs": async ({ newSession }) => ({
      ids: [await newSession()],
      body: { runner: randomUUID(), take: 1 },
      bad: { runner: randomUUID(), outcomes: [{ id: randomUUID(), score: 2 }] },
      answer: { running: false, jobs: [] },
    }),
    "GET /evaluation-sessions/{id}/export": ({ run }) => ({
      ids: [run.id],
      query: { format: "jsonl" },
      answer: expect.stringMatching(/^(\{.*echo: Answer: q\d.*\}\n){10}$/),
    }),
    "POST /evaluation-sessions/{id}/run-prompt": ({ run }) => ({
      ids: [run.id],
      body: { config_id: run.configs[0].id, variable_values: VALUES },
      bad: { config_id: run.configs[0].id },
      answer: { output: ECHO },
    }),
    "POST /evaluation-sessions/{id}/add-sample-no-evaluate": (world) => addition(world, {}),
    "POST /evaluation-sessions/{id}/add-sample-and-evaluate": (world) =>
      addition(world, { results: [{ actual_output: ECHO, score: 1 }] }),
    "POST /evaluation-sessions/notify-session-complete": ({ run }) => ({
      owned: true,
      body: { session_id: run.id },
      bad: {},
      answer: { id: run.id, status: "completed" },
    }),
    "GET /evaluation-prompts/session/{id}": ({ run }) => ({ ids: [run.id], answer: [{ label: "A" }] }),
    "GET /evaluation-configs/by-session/{id}": ({ run }) => ({
      ids: [run.id],
      answer: [{ id: run.configs[0].id, model: MODEL }],
    }),
  }),
];
