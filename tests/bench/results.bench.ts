import { isJudgeCall, verdict } from "../support/model-calls.ts";
import { startProvider } from "../support/provider/server.ts";
import { callApi, rowsOf } from "../support/requests.ts";
import { createTask, sessionRequest } from "../support/runs.ts";
import { startStack } from "../support/stack.ts";
import { until } from "../support/until.ts";

const SMALL = 100;
const LARGE = 10_000;
const PROMPTS = ["A", "B", "C", "D"].map((label) => `${label}: {question}`);
const READINGS = 31;
const CALL_MS = 200;

// Reading is what is timed, so the results are written directly instead of by 80,000 calls.
const SEED = [
  `with stored as (
    insert into public.results (workspace_id, run_id, row_id, config_id, repeat, output, cost, latency_ms, score)
    select r.workspace_id, r.run_id, r.id, c.id, 0, repeat(md5(r.id::text), 8), 0.0001, 200 + r.position % 300,
      (r.position + c.position) % 11 / 10.0
    from public.run_rows r join public.run_configs c using (run_id) where run_id = $1 order by r.position
    returning *)
  insert into public.scores (workspace_id, run_id, result_id, evaluator_id, score, reason, cost, latency_ms)
  select o.workspace_id, run_id, o.id, e.id, o.score, 'As expected.', 0.0001, 200
  from stored o join public.run_evaluators e using (run_id)`,
  `update public.runs set status = 'completed', finished_calls = total_calls, summary = private.summarize_run(workspace_id, id)
  where id = $1`,
];

async function medianMs(read, readings = READINGS) {
  const times = [];
  for (let reading = 0; reading < readings; reading++) {
    const start = performance.now();
    await read();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[Math.floor(readings / 2)];
}

async function measure(stack, database, report) {
  const user = await stack.signUp();
  const create = async (task) =>
    (await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task))).id;
  const summary = (id) => rowsOf(user.db.rpc("run_summary", { p_run: id }));
  const page = (id, view = {}) =>
    rowsOf(user.db.rpc("run_results", { p_run: id, p_limit: 20, p_offset: 0, ...view }));
  const progress = async (id) =>
    (await rowsOf(user.db.from("runs").select("status, finished_calls").eq("id", id)))[0];

  async function seed(length) {
    const rows = Array.from({ length }, (_, index) => ({ question: `Where is order ${index}?` }));
    const task = await createTask(user, { prompts: PROMPTS, rows });
    const id = await create(task);
    for (const statement of SEED) await stack.sql(statement, [id]);
    const { items } = await page(id);
    if (items.flatMap(({ results }) => results).length !== 80) throw new Error("The first page is not full.");
    return { task, id, summary: await medianMs(() => summary(id)), page: await medianMs(() => page(id)) };
  }

  // The small run is timed before the large one exists, or a read that scans a whole table would slow both alike.
  const small = await seed(SMALL);
  const large = await seed(LARGE);
  for (const [what, read] of [
    ["Summary", "summary"],
    ["First page", "page"],
  ]) {
    const detail = `${large[read].toFixed(1)} ms on ${LARGE} rows against ${small[read].toFixed(1)} ms on ${SMALL}`;
    report({ what: `${what} on ${database}`, value: large[read] / small[read], atMost: 3, detail });
  }
  const filtered = await medianMs(
    () => page(large.id, { p_filter: "disagreeing", p_sort: "lowest_score" }),
    3,
  );
  report({ what: `Filtered and sorted page on ${database}`, value: filtered, unit: " ms" });

  const going = await create(large.task);
  await callApi(user, "POST", `/evaluation-sessions/${going}/start`);
  await until(async () => (await progress(going)).finished_calls > 400, "the first page to fill");
  const during = await medianMs(() => progress(going).then(() => page(going)));
  report({ what: `Progress and first page during a run on ${database}`, value: during, unit: " ms" });
}

export default async function results({ databases, report }) {
  const provider = await startProvider();
  provider.script((body) => ({ delayMs: CALL_MS, ...(isJudgeCall(body) && verdict(1)) }));
  const env = { OPENAI_API_KEY: provider.apiKey, OPENAI_BASE_URL: provider.url, ASSAY_CONCURRENCY: "64" };
  for (const database of databases) {
    const stack = await startStack({ database, env });
    try {
      await measure(stack, database, report);
    } finally {
      await stack.stop();
    }
  }
  await provider.close();
}
