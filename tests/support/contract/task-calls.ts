import { randomUUID } from "node:crypto";
import { expect } from "vitest";
import { callApi } from "../requests.ts";
import { createTask } from "../runs.ts";
import { callsAs, created } from "./call.ts";
import { ECHO, KPI, listWith, MESSAGES, MODEL, PARAMETERS, SCHEMA, text, VALUES } from "./world.ts";

const TASK = {
  name: "Refunds",
  description: "Answer questions about refunds",
  category: "Support",
  tags: ["billing"],
  priority: "high",
  assignedTo: "member@example.test",
};
const DUE = "2030-01-02T03:04:05.000Z";
const VARIANT = {
  name: "Terse",
  messages: MESSAGES,
  parameters: PARAMETERS,
  model: MODEL,
  provider: "openai",
  outputSchema: SCHEMA,
  useSchema: true,
  description: "Fewer words",
  status: "active",
};
const variant = (ids, extra = {}) => ({
  ids,
  body: { ...VARIANT, ...extra },
  bad: { messages: [{ role: "narrator", content: "" }] },
  answer: { ...VARIANT, ...extra },
});
const sample = { body: { variable_values: VALUES }, bad: { variable_values: "text" } };
const newSample = ({ user, draft }) => created(user, "/task-samples", { task_id: draft.id, ...sample.body });

export const TASK_CALLS = callsAs("token", {
  "POST /tasks": () => ({
    body: { ...TASK, dueDate: DUE },
    bad: { ...TASK, name: " " },
    answer: { ...TASK, dueDate: expect.stringContaining("2030-01-02T03:04:05") },
  }),
  "GET /tasks": ({ task }) => ({ answer: listWith({ id: task.id }) }),
  "GET /tasks/latest": async ({ user }) => ({ answer: { id: await created(user, "/tasks", TASK) } }),
  "GET /tasks/{id}": ({ task }) => ({
    ids: [task.id],
    answer: { id: task.id, promptVariants: [{ content: "Answer: {question}" }], kpis: [{ name: "Quality" }] },
  }),
  "PUT /tasks/{id}": async ({ user }) => {
    const whole = await callApi(user, "GET", `/tasks/${await created(user, "/tasks", { name: "Old" })}`);
    const variables = [{ name: "question", type: "string", required: true, defaultValue: "Why?" }];
    return {
      ids: [whole.id],
      body: { ...whole, ...TASK, dueDate: DUE, variables, kpis: [KPI], responseSchema: SCHEMA },
      bad: { ...whole, dueDate: "soon" },
      answer: { ...TASK, variables, kpis: [{ name: KPI.name }], responseSchema: SCHEMA },
    };
  },
  "DELETE /tasks/{id}": async ({ user }) => ({ ids: [await created(user, "/tasks", TASK)] }),
  "POST /tasks/{id}/duplicate": ({ small }) => ({
    ids: [small.id],
    body: { name: "Second try" },
    bad: { name: " " },
    answer: { name: "Second try", promptVariants: [{ content: "Answer: {question}" }] },
  }),
  "POST /tasks/{taskId}/kpis/{kpiId}/duplicate": async ({ user }) => {
    const { id, kpis } = await callApi(user, "POST", "/tasks", { name: "Tone", kpis: [KPI] });
    return { ids: [id, kpis[0].id], answer: { name: "Tone (copy)", goal: KPI.goal } };
  },
  "GET /tasks/{id}/contents": ({ task }) => ({ ids: [task.id], answer: { samples: 10, deployed: true } }),
  "GET /tasks/{id}/variable-uses": ({ task }) => ({
    ids: [task.id],
    query: { name: "question" },
    answer: { tasks: [{ id: task.id, prompts: ["A"] }] },
  }),
  "POST /tasks/{id}/rename-variable": async ({ user }) => ({
    ids: [(await createTask(user)).id],
    body: { from: "question", to: "query" },
    bad: { from: "question", to: " " },
    answer: { tasks: [{ prompts: ["A"] }] },
  }),

  "POST /tasks/{taskId}/variants": ({ draft }) => variant([draft.id]),
  "PUT /tasks/variants/{variantId}": async ({ user, draft }) =>
    variant([await created(user, `/tasks/${draft.id}/variants`, {})]),
  "PUT /tasks/{taskId}/variants/{variantId}/upsert": async ({ user }) =>
    variant([await created(user, "/tasks", TASK), randomUUID()], { order: 2 }),
  "DELETE /tasks/{taskId}/variants/{variantId}": async ({ user, draft }) => ({
    ids: [draft.id, await created(user, `/tasks/${draft.id}/variants`, {})],
  }),
  "POST /tasks/{id}/run": ({ task }) => ({
    ids: [task.id],
    body: VALUES,
    bad: {},
    answer: { output: ECHO, model: MODEL, version: 1, stop_reason: text },
  }),
  "POST /tasks/{id}/run-prompt": ({ task }) => ({
    ids: [task.id],
    body: { prompt: { model: MODEL, messages: MESSAGES, parameters: PARAMETERS }, variable_values: VALUES },
    bad: { prompt: { messages: MESSAGES } },
    answer: { output: ECHO },
  }),

  "POST /tasks/for-task/{taskId}/samples": ({ draft }) => ({
    ...sample,
    ids: [draft.id],
    answer: { task_id: draft.id, variable_values: VALUES },
  }),
  "POST /task-samples": ({ draft }) => ({
    owned: true,
    body: { task_id: draft.id, ...sample.body },
    bad: sample.body,
    answer: { task_id: draft.id, variable_values: VALUES },
  }),
  "GET /task-samples/by-task/{taskId}": ({ task }) => ({
    ids: [task.id],
    query: { limit: "1", offset: "3" },
    answer: [{ task_id: task.id, variable_values: { question: "q3" } }],
  }),
  "PUT /task-samples/{id}": async (world) => ({
    ...sample,
    ids: [await newSample(world)],
    body: { variable_values: { question: "Changed" } },
    answer: { variable_values: { question: "Changed" } },
  }),
  "DELETE /task-samples/{id}": async (world) => ({ ids: [await newSample(world)] }),
});
