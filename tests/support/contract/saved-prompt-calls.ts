import { callApi } from "../requests.ts";
import { callsAs, created } from "./call.ts";
import { ECHO, listWith, MESSAGES, MODEL, PARAMETERS, SCHEMA, text, TOOLS, VALUES } from "./world.ts";

const PROMPT = {
  prompt_title: "Winner",
  parameters: PARAMETERS,
  output_schema: SCHEMA,
  use_schema: true,
  variables: ["question"],
  config: { model: MODEL, params: PARAMETERS, functions: TOOLS },
};
const newPrompt = ({ user }) =>
  created(user, "/prompts/saved", { prompt_title: "Spare", messages: MESSAGES });

const SPLIT = { versions: [1, 2], metric: "feedback" };
const twoVersions = async (world) =>
  created(world.user, "/prompts/saved", {
    id: await newPrompt(world),
    prompt_title: "Spare",
    messages: MESSAGES,
  });
const newExperiment = async (world) =>
  created(world.user, `/prompts/saved/${await twoVersions(world)}/experiments`, SPLIT);

export const SAVED_PROMPT_CALLS = [
  ...callsAs("token", {
    "POST /prompts/saved": () => {
      const body = { ...PROMPT, prompt_content: "Answer: {question}" };
      return { body, bad: PROMPT, answer: { ...body, version: 1 } };
    },
  }),
  ...callsAs("token", {
    "POST /prompts/saved": ({ task, run }) => {
      const origin = {
        selection_reason: "The best mean",
        config_id: run.configs[0].id,
        evaluation_session_id: run.id,
        task_id: task.id,
      };
      return {
        owned: true,
        body: { ...PROMPT, messages: MESSAGES, ...origin },
        bad: origin,
        answer: { ...origin, measured: { mean: 0.25, scored: 10 } },
      };
    },
    "GET /prompts/saved": ({ saved }) => ({ answer: listWith({ id: saved, prompt_title: "Reply" }) }),
    "GET /prompts/saved/{id}": ({ saved }) => ({ ids: [saved], answer: { variables: ["question"] } }),
    "PUT /prompts/saved/{id}": async (world) => ({
      ids: [await newPrompt(world)],
      body: { prompt_title: "Renamed", live_version: 1, keep_calls: false },
      bad: { live_version: 0 },
      answer: { prompt_title: "Renamed", keep_calls: false },
    }),
    "DELETE /prompts/saved/{id}": async (world) => ({ ids: [await newPrompt(world)] }),
    "POST /prompts/saved/{id}/run": ({ saved }) => ({
      ids: [saved],
      query: { version: "1" },
      body: VALUES,
      bad: { other: "x" },
      answer: { output: ECHO, parsed: null, model: MODEL, version: 1, stop_reason: text },
    }),
    "POST /v1/chat/completions": ({ saved }) => ({
      owned: true,
      body: { model: `prompt:${saved}`, messages: [], variables: VALUES },
      bad: { model: `prompt:${saved}` },
      answer: { choices: [{ message: { content: ECHO } }] },
    }),
    "GET /v1/models": ({ saved }) => ({ answer: { data: listWith({ id: `prompt:${saved}` }) } }),
    "GET /v1/models/{id}": ({ saved }) => ({ ids: [`prompt:${saved}`], answer: { name: "Reply" } }),
    "POST /calls/{id}/feedback": async ({ user, saved }) => {
      const [{ id }] = await callApi(user, "GET", `/prompts/saved/${saved}/calls?limit=1`);
      return { ids: [id], body: { score: 1, comment: "Good" }, bad: {}, answer: { id } };
    },
    "GET /prompts/saved/{id}/monitor": ({ saved }) => ({
      ids: [saved],
      answer: { versions: [{ version: 1 }] },
    }),
    "PUT /prompts/saved/{id}/monitor": async (world) => {
      const body = { sample_rate: 0.5, kpis: [{ name: "JSON", type: "json" }], max_cost_per_day: 2 };
      return { ids: [await newPrompt(world)], body, bad: { sample_rate: 2 }, answer: body };
    },
    "POST /prompts/saved/{id}/experiments": async (world) => ({
      ids: [await twoVersions(world)],
      body: SPLIT,
      bad: { versions: [1] },
      answer: { status: "running", winner: null },
    }),
    "GET /experiments/{id}": async (world) => ({
      ids: [await newExperiment(world)],
      answer: { arms: [{ version: 1 }, { version: 2 }] },
    }),
    "POST /experiments/{id}/stop": async (world) => ({
      ids: [await newExperiment(world)],
      body: { promote: false },
      bad: { promote: 1 },
      answer: { status: "stopped" },
    }),
    "GET /prompts/saved/{id}/versions": ({ saved }) => ({ ids: [saved], answer: [{ version: 1 }] }),
    "GET /prompts/saved/{id}/calls": ({ saved }) => ({
      ids: [saved],
      answer: listWith({ variable_values: VALUES, output: ECHO }),
    }),
    "POST /prompts/saved/{id}/calls/add-to-dataset": async ({ user, saved, dataset }) => {
      const [call] = await callApi(user, "GET", `/prompts/saved/${saved}/calls?limit=1`);
      return {
        ids: [saved],
        body: { call_ids: [call.id], dataset_id: dataset, output_column: "expected" },
        bad: { call_ids: [], dataset_id: dataset },
        answer: { added: 1 },
      };
    },
  }),
];
