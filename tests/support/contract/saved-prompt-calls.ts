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
