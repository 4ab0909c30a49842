import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "../../supabase/functions/_shared/domain/limits.ts";
import { sendTable } from "../../supabase/functions/_shared/domain/files/transfer.ts";
import { createDataset, importFile, ticketsCsv } from "../support/datasets.ts";
import { startHostedStack } from "../support/hosted/hosted-stack.ts";
import { ISOLATE_LIMITS } from "../support/hosted/isolate.ts";
import { isJudgeCall, verdict } from "../support/model-calls.ts";
import { startProvider } from "../support/provider/server.ts";
import { callApi, rowsOf } from "../support/requests.ts";
import { createTask, sessionRequest } from "../support/runs.ts";
import { untilEnded } from "./support/time-run.ts";
import { millisecondsOf } from "./support/timing.ts";
import { CHECK, orderTask, WRITE_RESULTS, writtenRun } from "./support/written-run.ts";

const PARAGRAPH = "A sentence of about the length that a model writes. ".repeat(20);
const prompts = Array.from({ length: LIMITS.runConfigs / 4 }, (_, index) => `${index}: {question}`);
const EXPORTED_RESULTS = 10_000;
const grid = { config: { temperatures: [0, 0.3, 0.6, 0.9] } };

const rowCountOf = async (user, id) => (await callApi(user, "GET", `/datasets/${id}`)).row_count;
const scoredIn = async (user, id) =>
  (await callApi(user, "GET", `/evaluation-sessions/${id}/summary`)).configs.map(({ scored }) => scored);

/** As the browser does, which reads the file itself. */
async function importLargestFile(user, p_dataset) {
  const cell = PARAGRAPH.slice(0, LIMITS.fileBytes / LIMITS.datasetRows - 8);
  const rows = Array.from({ length: LIMITS.datasetRows }, (_, index) => [`${index} ${cell}`]);
  const rpc = (name, args) => rowsOf(user.db.rpc(name, { p_dataset, p_import, ...args }));
  const p_import = randomUUID();
  await sendTable(
    { columns: ["question"], rows },
    {
      stage: (p_start, p_rows) => rpc("stage_import", { p_start, p_rows }),
      publish: () =>
        rpc("publish_import", { p_count: rows.length, p_columns: ["question"], p_replace: true }),
      discard: () => rpc("discard_import"),
    },
  );
}

async function largestDatasets(stack, user, step) {
  const dataset = await createDataset(user);
  await step("Importing 100,000 rows through the API", async () =>
    assert.equal((await importFile(stack, user, dataset, ticketsCsv(LIMITS.datasetRows))).status, 200),
  );
  await step("Replacing them with a file of 50 MB", () => importLargestFile(user, dataset));
  await step("Copying that", async () => {
    const copy = await callApi(user, "POST", `/datasets/${dataset}/duplicate`);
    assert.equal(await rowCountOf(user, copy.id), LIMITS.datasetRows);
  });
  const task = await createTask(user, { evaluators: [CHECK] });
  await step("Creating a run of it", async () => {
    const { id } = await callApi(
      user,
      "POST",
      "/evaluation-sessions",
      sessionRequest(task, { config: { dataset_id: dataset } }),
    );
    assert.deepEqual(await stack.sql("select row_count from runs where id = $1", [id]), [
      { row_count: LIMITS.datasetRows },
    ]);
  });
}

/** The API writes an export itself, where the browser reads pages of it. */
async function apiExport(stack, user, step) {
  const { id } = await writtenRun(stack, user, EXPORTED_RESULTS / 4);
  await step(`Exporting ${EXPORTED_RESULTS} results through the API`, async () => {
    const lines = (await callApi(user, "GET", `/evaluation-sessions/${id}/export`)).trim().split("\n");
    assert.equal(lines.length, EXPORTED_RESULTS + 1);
  });
}

async function widestRuns(stack, user, provider, step) {
  const rows = Array.from({ length: 25 }, (_, index) => ({ question: `${index}. ${PARAGRAPH}` }));
  const small = await createTask(user, { prompts, rows, evaluators: [CHECK, { name: "Quality" }] });
  await step("Running 32 configurations on 25 rows, judged", async () => {
    const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(small, grid));
    await callApi(user, "POST", `/evaluation-sessions/${id}/start`);
    await untilEnded(user, id, 0, 120_000);
    assert.deepEqual(await scoredIn(user, id), Array(LIMITS.runConfigs).fill(25));
    assert.equal(provider.requests.length, LIMITS.runConfigs * 25 * 2);
  });

  // At 200 calls an isolate, making them all would take hours. Scores that all differ are the most work to sum.
  const rowCount = LIMITS.runCalls / LIMITS.runConfigs;
  const large = await orderTask(user, rowCount, { prompts, evaluators: [CHECK] });
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(large, grid));
  await stack.sql(WRITE_RESULTS.replace("(r.position + c.position) % 11 / 10.0", "random()"), [id]);
  await stack.sql("vacuum analyze");
  const saved = await callApi(user, "POST", "/prompts/saved", {
    prompt_title: "Greeter",
    prompt_content: "Hello",
  });
  await step("Completing 32 configurations with 500,000 written results", async () => {
    await stack.sql(
      "update runs set status = 'in_progress', started_by = $2, queued_rows = row_count where id = $1",
      [id, user.id],
    );
    await sleep(2000);
    await step("  A saved prompt's call meanwhile", () =>
      callApi(user, "POST", `/prompts/saved/${saved.id}/run`),
    );
    await untilEnded(user, id, 0, 30_000);
  });
  await step("Reading their verdict and first page", async () => {
    assert.deepEqual(await scoredIn(user, id), Array(LIMITS.runConfigs).fill(rowCount));
    await rowsOf(user.db.rpc("run_results", { p_run: id, p_limit: 20, p_offset: 0 }));
  });
}

/** The largest stated jobs, which fail here if they pass one of hosted Supabase's limits. PGlite has no time limit. */
export default async function hosted({ databases, report }) {
  if (!databases.includes("postgres")) return;
  const provider = await startProvider();
  provider.script((body) => ({ delayMs: 200, ...(isJudgeCall(body) ? verdict(1) : { content: PARAGRAPH }) }));
  const stack = await startHostedStack({
    env: { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url },
  });
  const step = async (what, work) => report({ what, value: (await millisecondsOf(work)) / 1000, unit: " s" });
  try {
    const user = await stack.signUp();
    await largestDatasets(stack, user, step);
    await apiExport(stack, user, step);
    await widestRuns(stack, user, provider, step);
  } finally {
    await stack.stop();
    await provider.close();
    for (const name of ["api", "worker"]) {
      const used = stack.isolates.flatMap((isolate) => (isolate.name === name ? [isolate.used] : []));
      for (const [kind, unit] of Object.entries({ cpuSeconds: " s of CPU", megabytes: " MB" }))
        report({
          what: `The most that one of ${used.length} isolates of ${name} used`,
          value: Math.max(0, ...used.map((one) => one[kind])),
          unit,
          atMost: ISOLATE_LIMITS[kind],
        });
    }
  }
}
