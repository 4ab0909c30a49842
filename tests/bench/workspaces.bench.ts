import { callApi, rowsOf } from "../support/requests.ts";
import { createTask, numberedRows, sessionRequest } from "../support/runs.ts";
import { startStack } from "../support/stack.ts";
import { inWorkspace } from "../support/teams.ts";
import { mediansMs } from "./support/timing.ts";

const WORKSPACES = 20;
const TASKS = 10;
const ROWS = 625;
const PROMPTS = ["A", "B", "C", "D"].map((label) => `${label}: {question}`);

// Reading is what is timed, so the results are written directly, with no keys checked.
const WRITE_RESULTS = `do $$ begin
  set local session_replication_role = replica;
  insert into public.results (workspace_id, run_id, row_id, config_id, repeat, output, cost, latency_ms, score)
  select r.workspace_id, r.run_id, r.id, c.id, 0, md5(r.id::text), 0.0001, 200, (r.position + c.position) % 11 / 10.0
  from public.runs run join public.run_rows r on r.run_id = run.id join public.run_configs c on c.run_id = run.id
  where run.status = 'created';
  update public.runs set status = 'completed', finished_calls = total_calls, summary = '{"configs": [], "pairs": []}'
  where status = 'created';
end $$`;

const api = (path) => (user) => callApi(user, "GET", `${path}?limit=20`);
const table = (name, order) => (user) =>
  rowsOf(user.db.from(name).select().order(order, { ascending: false }).limit(20));
const LISTS = {
  "GET /tasks": api("/tasks"),
  "GET /datasets": api("/datasets"),
  "GET /evaluation-sessions": api("/evaluation-sessions"),
  "GET /evaluation-samples": api("/evaluation-samples"),
  "GET /evaluation-results": api("/evaluation-results"),
  "A task's sessions": (user) => callApi(user, "GET", `/evaluation-sessions?task_id=${user.task}`),
  "A run's first page": async (user) =>
    (await rowsOf(user.db.rpc("run_results", { p_run: user.run, p_limit: 20, p_offset: 0 }))).items,
  "The table of tasks": table("tasks", "updated_at"),
  "The table of runs": table("runs", "created_at"),
};

/** Every workspace gets the same: 10 tasks, each with a run of 2,500 results. */
async function fill(stack, user) {
  let last;
  for (let index = 0; index < TASKS; index++) {
    const task = await createTask(user, { prompts: PROMPTS, rows: [] });
    await stack.sql(
      `insert into public.dataset_rows (workspace_id, dataset_id, variable_values)
       select workspace_id, id, value from public.datasets, jsonb_array_elements($2::text::jsonb) where id = $1`,
      [task.datasetId, JSON.stringify(numberedRows(ROWS))],
    );
    last = {
      task: task.id,
      run: (await callApi(user, "POST", "/evaluation-sessions", sessionRequest(task))).id,
    };
  }
  await stack.sql(WRITE_RESULTS);
  return { ...user, ...last };
}

/** The other workspaces are copies of one, made in SQL under new ids. */
async function copyWorkspace(stack, from, to) {
  const tables = [
    "tasks",
    "datasets",
    "variants",
    "evaluators",
    "runs",
    "run_prompts",
    "run_configs",
    "run_evaluators",
    "run_rows",
    "results",
  ];
  const statements = await stack.sql(
    `select format('insert into public.%I (%s) select %s from public.%1$I where workspace_id = %4$L;', table_name,
       string_agg(quote_ident(column_name), ', '),
       string_agg(case when column_name = 'workspace_id' then quote_literal($2::text)
         when data_type = 'uuid' then format('md5(%I || %L)::uuid', column_name, $2::text) else quote_ident(column_name) end, ', '),
       $1::text) as text
     from information_schema.columns
     where table_schema = 'public' and table_name = any (string_to_array($3, ',')) and is_generated = 'NEVER' group by table_name`,
    [from, to, tables.join()],
  );
  await stack.sql(
    `do $$ begin set local session_replication_role = replica; ${statements.map(({ text }) => text).join("")} end $$`,
  );
}

async function measure(stack, database, report) {
  const lone = await fill(stack, await stack.signUp());
  const user = await stack.signUp();
  const ids = [];
  for (let index = 0; index < WORKSPACES; index++)
    ids.push((await callApi(user, "POST", "/workspaces", { name: `Team ${index}` })).id);
  const member = await fill(stack, inWorkspace(stack, user, ids[0]));
  for (const id of ids.slice(1)) await copyWorkspace(stack, ids[0], id);
  await stack.sql("vacuum analyze");
  const [{ results }] = await stack.sql("select count(*) as results from public.results");
  if (results < 500_000) throw new Error(`The database holds only ${results} results.`);

  for (const [name, read] of Object.entries(LISTS)) {
    const [alone, among] = await mediansMs(
      [lone, member].map((reader) => async () => {
        if ((await read(reader)).length === 0) throw new Error("A list is empty.");
      }),
    );
    const detail = `${among.toFixed(1)} ms in ${WORKSPACES} workspaces against ${alone.toFixed(1)} ms alone`;
    report({ what: `${name} on ${database}`, value: among / alone, atMost: 1.3, detail });
  }
}

export default async function workspaces({ databases, report }) {
  for (const database of databases) {
    const stack = await startStack({ database });
    try {
      await measure(stack, database, report);
    } finally {
      await stack.stop();
    }
  }
}
