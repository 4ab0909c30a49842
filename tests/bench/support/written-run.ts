import { callApi } from "../../support/requests.ts";
import { createTask, sessionRequest } from "../../support/runs.ts";

export const WRITE_RESULTS = `with stored as (
    insert into public.results (workspace_id, run_id, row_id, config_id, repeat, output, cost, latency_ms, score)
    select r.workspace_id, r.run_id, r.id, c.id, 0, repeat(md5(r.id::text), 8), 0.0001, 200 + r.position % 300,
      (r.position + c.position) % 11 / 10.0
    from public.run_rows r join public.run_configs c using (run_id) where run_id = $1 order by r.position
    returning *)
  insert into public.scores (workspace_id, run_id, result_id, evaluator_id, score, reason, cost, latency_ms)
  select o.workspace_id, run_id, o.id, e.id, o.score, 'As expected.', 0.0001, 200
  from stored o join public.run_evaluators e using (run_id)`;
const COMPLETE = `update public.runs set status = 'completed', finished_calls = total_calls, summary = private.summarize_run(workspace_id, id)
  where id = $1`;

export function orderTask(user, length, extra = {}) {
  const rows = Array.from({ length }, (_, index) => ({ question: `Where is order ${index}?` }));
  return createTask(user, {
    prompts: ["A", "B", "C", "D"].map((label) => `${label}: {question}`),
    rows,
    ...extra,
  });
}

/** A finished run of four prompts. Reading is what is timed, so its results are written directly. */
export async function writtenRun(stack, user, length) {
  const task = await orderTask(user, length);
  const { id } = await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task));
  for (const statement of [WRITE_RESULTS, COMPLETE]) await stack.sql(statement, [id]);
  return { task, id };
}

export const CHECK = { name: "Mentions it", type: "contains", options: { text: "order" } };

export function answerAtOnce(provider) {
  provider.script(() => {
    // The stand-in would otherwise keep every request.
    provider.requests.length = 0;
    return { content: "Your order is on its way.", usage: { prompt: 10, completion: 7 } };
  });
}
