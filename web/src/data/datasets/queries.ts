import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { unwrap } from "../request-error.ts";
import { readAll, type Row } from "../tables.ts";
import { sampleDrafts } from "./drafts.ts";
import { datasetKeys } from "./keys.ts";
import { SAMPLE_FIELDS, toSample, type Sample } from "./sample.ts";

export const SAMPLES_PER_PAGE = 20;

export type Dataset = Pick<Row<"datasets">, "id" | "name" | "columns" | "row_count">;

async function fetchDatasets(from: number, to: number): Promise<Dataset[]> {
  const answer = await supabase()
    .from("datasets")
    .select("id, name, columns, row_count")
    .order("created_at", { ascending: false })
    .order("id")
    .range(from, to);
  return unwrap(answer);
}

export function useDatasets(): UseQueryResult<Dataset[]> {
  return useQuery({ queryKey: datasetKeys.list, queryFn: () => readAll(fetchDatasets) });
}

async function fetchSamples(datasetId: string, page: number): Promise<Sample[]> {
  const answer = await supabase()
    .from("dataset_rows")
    .select(SAMPLE_FIELDS)
    .eq("dataset_id", datasetId)
    .order("position")
    .range((page - 1) * SAMPLES_PER_PAGE, page * SAMPLES_PER_PAGE - 1);
  return unwrap(answer).map(toSample);
}

/** Pages count from 1. `samples` includes what has been typed but not yet saved. */
export function useSamples(
  datasetId: string,
  page: number,
): { samples: Sample[] | undefined; query: UseQueryResult } {
  const query = useQuery({
    queryKey: datasetKeys.samplePage(datasetId, page),
    queryFn: () => fetchSamples(datasetId, page),
    placeholderData: keepPreviousData,
  });
  return { samples: sampleDrafts.useEdited(query.data), query };
}
