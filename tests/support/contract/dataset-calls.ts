import { expect } from "vitest";
import { png, upload } from "../attachments.ts";
import { createTask } from "../runs.ts";
import { callsAs, created } from "./call.ts";
import { listWith, text, VALUES } from "./world.ts";

const DATASET = { name: "Returns", description: "From the help desk" };
const described = { body: DATASET, bad: { name: "" }, answer: { id: text, ...DATASET } };
const CHANGED = { variable_values: { question: "Changed" } };
const sample = { body: CHANGED, bad: { variable_values: {} }, answer: CHANGED };
const newDataset = ({ user }) => created(user, "/datasets", { name: "Spare" });
const newSample = ({ user, dataset }) =>
  created(user, `/datasets/${dataset}/samples`, { variable_values: VALUES });
const newFile = async ({ user }) => (await upload(user, "grey.png", png())).body.id;
const twoColumns = async ({ user }) =>
  (await createTask(user, { rows: [{ ...VALUES, note: "" }] })).datasetId;

export const DATASET_CALLS = callsAs("token", {
  "POST /datasets": () => described,
  "GET /datasets": ({ task }) => ({ answer: listWith({ id: task.datasetId, row_count: 10 }) }),
  "GET /datasets/{id}": ({ task }) => ({ ids: [task.datasetId], answer: { columns: ["question"] } }),
  "PUT /datasets/{id}": async (world) => ({ ...described, ids: [await newDataset(world)] }),
  "DELETE /datasets/{id}": async (world) => ({ ids: [await newDataset(world)] }),
  "POST /datasets/{id}/duplicate": ({ task }) => ({
    ids: [task.datasetId],
    answer: { task_id: null, row_count: 10 },
  }),
  "GET /datasets/{id}/tasks": ({ task }) => ({ ids: [task.datasetId], answer: [{ id: task.id }] }),
  "GET /datasets/{id}/column-uses": ({ task }) => ({
    ids: [task.datasetId],
    query: { name: "question" },
    answer: { tasks: [{ id: task.id, prompts: ["A"] }] },
  }),
  "POST /datasets/{id}/rename-column": async (world) => ({
    ids: [await twoColumns(world)],
    body: { from: "question", to: "query" },
    bad: { from: "question" },
    answer: { tasks: [{ prompts: ["A"] }] },
  }),
  "POST /datasets/{id}/delete-column": async (world) => ({
    ids: [await twoColumns(world)],
    body: { name: "note" },
    bad: { name: "" },
    answer: { columns: ["question"] },
  }),
  "POST /datasets/{id}/samples": ({ dataset }) => ({ ...sample, ids: [dataset] }),
  "GET /datasets/{id}/samples": ({ task }) => ({
    ids: [task.datasetId],
    query: { search: "q7" },
    answer: [{ variable_values: { question: "q7" } }],
  }),
  "PUT /datasets/{id}/samples/{sampleId}": async (world) => ({
    ...sample,
    ids: [world.dataset, await newSample(world)],
  }),
  "DELETE /datasets/samples/{id}": async (world) => ({
    ids: [await newSample(world)],
  }),
  "POST /datasets/{id}/import": ({ dataset }) => ({
    ids: [dataset],
    query: { filename: "rows.csv" },
    body: Buffer.from('question,expected\n"Why, then?",Because\nHow?,So\n'),
    bad: Buffer.alloc(0),
    answer: { imported: 2, columns: ["question", "expected"], warnings: [] },
  }),
  "POST /files": () => ({
    query: { filename: "grey.png" },
    body: png(),
    bad: Buffer.from("no picture"),
    answer: { id: text, ref: text, type: "image/png", bytes: png().length },
  }),
  "GET /files/{id}": async (world) => ({ ids: [await newFile(world)], answer: { width: 64, height: 48 } }),
  "GET /files/{id}/content": async (world) => ({ ids: [await newFile(world)], answer: png().toString() }),
  "GET /datasets/{id}/export": ({ task }) => ({
    ids: [task.datasetId],
    query: { format: "csv" },
    answer: expect.stringMatching(/^"question"\s+"q0"\s+"q1"\s/),
  }),
});
