import { type RunSource, runSourceSchema } from "@domain/runs/own-code.ts";
import type { RunStatus, Session } from "@contract/runs/session.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi, type Page } from "../api.ts";
import { supabase } from "../client.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { isId, readAll, type Row } from "../tables.ts";
import { runKeys } from "./keys.ts";
import { LARGE_RUN_CALLS, refreshOutcome, refreshRunning } from "./refresh.ts";

export const RUNS_PER_PAGE = 10;

const RUN_FIELDS =
  "id, task_id, number, name, status, finished, pause_code, pause_reason, simulated, early_stop, baseline_position, columns, warnings, spent, max_cost, row_count, total_calls, finished_calls, errors, source, created_by, created_at, updated_at";

type Fields<List> = List extends `${infer First}, ${infer Rest}` ? First | Fields<Rest> : List;
type StoredRun = Pick<Row<"runs">, Fields<typeof RUN_FIELDS>>;
export type Run = Omit<StoredRun, "source"> & { status: RunStatus; source: RunSource | null };

/** A constraint keeps the status among the known ones. */
function toRun(row: StoredRun): Run {
  return {
    ...row,
    status: row.status as RunStatus,
    source: runSourceSchema.safeParse(row.source).data ?? null,
  };
}

async function fetchRuns(taskId: string | undefined, from: number, to: number): Promise<Run[]> {
  const answer = await supabase()
    .from("runs")
    .select(RUN_FIELDS)
    .match(taskId ? { task_id: taskId } : {})
    .order("created_at", { ascending: false })
    .order("id")
    .range(from, to);
  return unwrap(answer).map(toRun);
}

/** Newest first. */
export function useRuns(taskId: string): UseQueryResult<Run[]> {
  return useQuery({
    queryKey: runKeys.ofTask(taskId),
    queryFn: () => readAll((from, to) => fetchRuns(taskId, from, to)),
  });
}

async function fetchRunPage(taskId: string | undefined, page: number): Promise<Page<Run>> {
  const [items, counted] = await Promise.all([
    fetchRuns(taskId, (page - 1) * RUNS_PER_PAGE, page * RUNS_PER_PAGE - 1),
    supabase()
      .from("runs")
      .select("id", { count: "exact" })
      .match(taskId ? { task_id: taskId } : {})
      .limit(1),
  ]);
  unwrap(counted);
  return { items, total: counted.count ?? items.length };
}

/** Of one task or of all, newest first. One request follows every run on the page. */
export function useRunPage(taskId: string | undefined, page: number): UseQueryResult<Page<Run>> {
  return useQuery({
    queryKey: runKeys.listPage(taskId, page),
    queryFn: () => fetchRunPage(taskId, page),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) =>
      state.data?.items.some(({ status }) => status === "in_progress") ? 1000 : 10_000,
  });
}

/** Only this small row is polled. Outputs and averages are read again when it shows that they have changed. */
async function fetchProgress(runId: string): Promise<Run | null> {
  if (!isId(runId)) return null;
  const row = unwrap(await supabase().from("runs").select(RUN_FIELDS).eq("id", runId).maybeSingle());
  if (!row) return null;

  const known = queryClient.getQueryData<Run | null>(runKeys.progress(runId));
  if (known && known.updated_at !== row.updated_at) {
    void (row.status === "in_progress"
      ? refreshRunning(runId, known.finished_calls, row.finished_calls)
      : refreshOutcome(runId));
  }
  // An estimate learns from the task's finished runs.
  if (known && !known.finished && row.finished)
    void queryClient.invalidateQueries({ queryKey: runKeys.estimates });
  return toRun(row);
}

function pollInterval(run: Run | null | undefined): number | false {
  if (!run || run.status === "completed" || run.status === "archived") return false;
  // A stopped run still takes in the calls that were in flight, and another tab may start it.
  if (run.status !== "in_progress") return 3000;
  return run.total_calls <= LARGE_RUN_CALLS ? 700 : 2000;
}

/** Null when there is no such run. */
export function useRun(runId: string): UseQueryResult<Run | null> {
  return useQuery({
    queryKey: runKeys.progress(runId),
    queryFn: () => fetchProgress(runId),
    refetchInterval: (query) => pollInterval(query.state.data),
  });
}

/** The run's snapshot of its prompts, evaluators and settings. */
export function useRunSetup(runId: string): UseQueryResult<Session> {
  return useQuery({
    queryKey: runKeys.setup(runId),
    queryFn: () => callApi<Session>("GET", `/evaluation-sessions/${runId}`),
  });
}
