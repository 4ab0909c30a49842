import { COLUMN_READERS, columnsReadBy } from "@contract/datasets/dataset.ts";
import { datasetOf } from "@domain/tasks/task-dataset.ts";
import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { Page } from "../api.ts";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import { readAll, type Row } from "../tables.ts";
import { sampleDrafts } from "./drafts.ts";
import { datasetKeys } from "./keys.ts";
import type { Sample } from "./sample.ts";

export const SAMPLES_PER_PAGE = 20;

export type Dataset = Pick<Row<"datasets">, "id" | "name" | "task_id" | "columns" | "row_count">;

async function fetchDatasets(from: number, to: number): Promise<Dataset[]> {
  const answer = await supabase()
    .from("datasets")
    .select("id, name, task_id, columns, row_count")
    .order("created_at", { ascending: false })
    .order("id")
    .range(from, to);
  return unwrap(answer);
}

export function useDatasets(): UseQueryResult<Dataset[]> {
  return useQuery({ queryKey: datasetKeys.list, queryFn: () => readAll(fetchDatasets) });
}

/** The dataset that the task uses, which every screen must agree on. Undefined while either is loading. */
export function useTaskDataset(
  task: Pick<Row<"tasks">, "id" | "dataset_id"> | null | undefined,
): Dataset | undefined {
  const datasets = useDatasets().data;
  return task && datasets ? datasetOf(task, datasets) : undefined;
}

/** The tasks that a change to the dataset reaches, as of now. */
export function useDatasetUsers(dataset: Dataset): UseQueryResult<Array<Pick<Row<"tasks">, "id" | "name">>> {
  return useQuery({
    queryKey: datasetKeys.users(dataset.id),
    gcTime: 0,
    queryFn: async () => unwrap(await supabase().rpc("dataset_users", { p_dataset: dataset.id })),
  });
}

async function fetchDatasetRows(datasetId: string, page: number, search: string): Promise<Page<Sample>> {
  const answer = await supabase().rpc("dataset_page", {
    p_dataset: datasetId,
    p_limit: SAMPLES_PER_PAGE,
    p_offset: (page - 1) * SAMPLES_PER_PAGE,
    p_search: search,
  });
  return unwrap(answer) as unknown as Page<Sample>;
}

/** Pages count from 1. `samples` includes what has been typed but not yet saved. */
export function useDatasetRows(
  datasetId: string,
  page: number,
  search: string,
): { samples: Sample[] | undefined; query: UseQueryResult<Page<Sample>> } {
  const query = useQuery({
    queryKey: datasetKeys.samplePage(datasetId, page, search),
    queryFn: () => fetchDatasetRows(datasetId, page, search),
    placeholderData: keepPreviousData,
  });
  return { samples: sampleDrafts.useEdited(query.data?.items), query };
}

export function useColumnsRead(taskId: string): UseQueryResult<ReturnType<typeof columnsReadBy>> {
  return useQuery({
    queryKey: datasetKeys.columnsRead(taskId),
    gcTime: 0,
    queryFn: async () =>
      columnsReadBy(unwrap(await supabase().from("tasks").select(COLUMN_READERS).eq("id", taskId))),
  });
}
