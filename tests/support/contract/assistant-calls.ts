import { expect } from "vitest";
import { createTask, numberedRows, runTask } from "../runs.ts";
import { callsAs, created } from "./call.ts";
import { listWith, text, VALUES } from "./world.ts";
import { cancelledOptimization, ruleTask } from "../rule-world.ts";

const newTask = async ({ user }) => (await createTask(user)).id;
const newWizard = ({ user }) => created(user, "/wizards", { prompt: "Answer: {question}" });

/** People fail every output, and the judge passes it. */
async function gradedRun({ user, stack }) {
  const { id } = await runTask(user, await createTask(user, { rows: numberedRows(40) }));
  await stack.sql(
    `insert into grades (workspace_id, run_id, result_id, kpi, passed, graded_by)
    select workspace_id, run_id, id, 'Quality', false, $2 from results where run_id = $1`,
    [id, user.id],
  );
  return id;
}

async function optimizing(world) {
  const { id, variants } = (world.ruleTask ??= await ruleTask(world.user));
  return {
    ids: [id],
    body: { variant_id: variants[0].id, max_calls: 60 },
    bad: { variant_id: variants[0].id },
  };
}

async function stopped(world) {
  await world.stack.sql("update optimizations set status = 'cancelled', lease = null");
  return cancelledOptimization(world.user, world.stack, (world.ruleTask ??= await ruleTask(world.user)));
}

export const ASSISTANT_CALLS = callsAs("token", {
  "POST /tasks/generate_task_name": () => ({
    body: { prompt: "Answer questions about refunds" },
    bad: { prompt: " " },
    answer: { name: text },
  }),
  "POST /tasks/{id}/generate_prompt": ({ task }) => {
    return {
      ids: [task.id],
      body: { hint: "Make it shorter" },
      bad: { hint: 7 },
      answer: { prompt_content: expect.stringContaining("{question}") },
    };
  },
  "GET /tasks/{id}/generate_schema": ({ task }) => ({
    ids: [task.id],
    answer: { schema: expect.stringContaining('"properties"') },
  }),
  "POST /tasks/{id}/generate_goals": async (world) => ({
    ids: [await newTask(world)],
    answer: { kpis: listWith({ name: text }) },
  }),
  "POST /tasks/{id}/generate_sample": async (world) => ({
    ids: [await newTask(world)],
    body: { additionToPrompt: "An angry customer" },
    bad: { additionToPrompt: 7 },
    answer: { id: text, variable_values: { question: text } },
  }),
  "POST /tasks/{id}/generate_samples": ({ task }) => ({
    ids: [task.id],
    body: {
      count: 1,
      dataset_id: task.datasetId,
      chat: [{ role: "user", content: "Harder" }],
      draft: [VALUES],
    },
    bad: { count: 0 },
    answer: { columns: ["question"], samples: [{ variable_values: { question: text } }] },
  }),
  "POST /evaluation-sessions/{id}/improve": ({ run }) => {
    return {
      ids: [run.id],
      body: { config_id: run.configs[0].id },
      bad: {},
      answer: { session_id: text, held_out: 5 },
    };
  },
  "POST /evaluation-sessions/{id}/improve-judge": async (world) => {
    world.gradedRun ??= await gradedRun(world);
    return {
      ids: [world.gradedRun],
      body: { evaluator: "Quality" },
      bad: {},
      answer: { instructions: text },
    };
  },
  "POST /tasks/{id}/optimizations/estimate": async (world) => ({
    ...(await optimizing(world)),
    answer: { rows: { test: 8 } },
  }),
  "POST /tasks/{id}/optimizations": async (world) => {
    // A user may have five running.
    await world.stack.sql("update optimizations set status = 'cancelled', lease = null");
    return { ...(await optimizing(world)), answer: { max_calls: 60 } };
  },
  "GET /optimizations/{id}": async (world) => ({
    ids: [await stopped(world)],
    answer: { status: "cancelled" },
  }),
  "POST /optimizations/{id}/cancel": async (world) => ({
    ids: [await stopped(world)],
    answer: { status: "cancelled" },
  }),
  "POST /optimizations/{id}/resume": async (world) => ({
    ids: [await stopped(world)],
    body: { max_calls: 101 },
    bad: { max_calls: 0 },
    answer: { max_calls: 101 },
  }),
  "DELETE /optimizations/{id}": async (world) => ({ ids: [await stopped(world)] }),
  "POST /wizards": () => ({ body: { prompt: "Answer: {question}" }, bad: {}, answer: { id: text } }),
  "GET /wizards/{id}": async (world) => {
    const id = await newWizard(world);
    return { ids: [id], answer: { id } };
  },
  "POST /wizards/{id}/retry": async (world) => {
    const id = await newWizard(world);
    return { ids: [id], answer: { id } };
  },
});
