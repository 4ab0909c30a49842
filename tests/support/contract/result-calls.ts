import { expect } from "vitest";
import { callsAs, created } from "./call.ts";
import { ECHO, listWith, STAMPS } from "./world.ts";

const RESULT = {
  actual_output: "On its way",
  kpi_results: { Tone: { score: 0.5, reason: "Curt" } },
  llm_cost: 0.001,
  llm_latency: 120,
  judge_costs: { Tone: 0.002 },
  judge_latencies: { Tone: 80 },
  comments: "By hand",
};
const newResult = async ({ user, newSessionSample }) =>
  created(user, "/evaluation-results", { sample_id: await newSessionSample(), actual_output: "Soon" });

export const RESULT_CALLS = callsAs("token", {
  "GET /evaluation-samples": () => ({ query: { limit: "1000" }, answer: listWith({ position: 0 }) }),
  "GET /evaluation-samples/by-task/{id}": ({ task, run }) => ({
    ids: [task.id],
    answer: listWith({ session_id: run.id }),
  }),
  "GET /evaluation-samples/by-session/{id}": ({ run }) => ({
    ids: [run.id],
    query: { offset: "9" },
    answer: [{ variable_values: { question: "q9" } }],
  }),
  "PUT /evaluation-samples/{id}": async ({ newSessionSample }) => {
    const body = { variable_values: { question: "Changed" } };
    return { ids: [await newSessionSample()], body, bad: {}, answer: body };
  },
  "DELETE /evaluation-samples/{id}": async ({ newSessionSample }) => ({ ids: [await newSessionSample()] }),
  "POST /evaluation-samples/{id}/run-evaluation": async ({ newSessionSample }) => ({
    ids: [await newSessionSample()],
    answer: [{ prompt_id: expect.any(String), actual_output: ECHO }],
  }),
  "GET /evaluation-results": ({ run }) => ({
    query: { limit: "1000" },
    answer: listWith({ session_id: run.id }),
  }),
  "GET /evaluation-results/by-session/{id}": ({ run }) => ({
    ids: [run.id],
    answer: Array(10).fill({ session_id: run.id, kpi_results: { Quality: { score: 0.25 } } }),
  }),
  "GET /evaluation-results/by-sample/{id}": ({ run }) => ({
    ids: [run.results[0].row_id],
    answer: [{ actual_output: "echo: Answer: q0" }],
  }),
  "POST /evaluation-results": async ({ newSessionSample }) => ({
    owned: true,
    body: { sample_id: await newSessionSample(), ...RESULT, ...STAMPS },
    bad: RESULT,
    answer: { ...RESULT, imported: true },
  }),
  "PUT /evaluation-results/{id}": async (world) => ({
    ids: [await newResult(world)],
    body: RESULT,
    bad: { llm_cost: -1 },
    answer: RESULT,
  }),
  "DELETE /evaluation-results/{id}": async (world) => ({ ids: [await newResult(world)] }),
});
