import { isJudgeCall, verdict } from "../support/model-calls.ts";
import { callApi, rowsOf } from "../support/requests.ts";
import { sessionRequest } from "../support/runs.ts";
import { until } from "../support/until.ts";
import { onEach } from "./support/stacks.ts";
import { mediansMs } from "./support/timing.ts";
import { writtenRun } from "./support/written-run.ts";

const SMALL = 100;
const LARGE = 10_000;
const CALL_MS = 200;

const medianMs = async (read, readings) => (await mediansMs([read], readings))[0];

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
    const { task, id } = await writtenRun(stack, user, length);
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
  await onEach(databases, ({ stack, provider, database }) => {
    provider.script((body) => ({ delayMs: CALL_MS, ...(isJudgeCall(body) && verdict(1)) }));
    return measure(stack, database, report);
  });
}
