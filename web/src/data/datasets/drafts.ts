import { supabase } from "../client.ts";
import { createDrafts } from "../drafts/create-drafts.ts";
import { queryClient, replaceById, updateCached } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { datasetKeys } from "./keys.ts";
import { SAMPLE_FIELDS, toSample, type Sample } from "./sample.ts";

type SampleChanges = Pick<Sample, "variable_values">;

async function saveSample(base: Sample, changes: SampleChanges): Promise<Sample> {
  const row = unwrap(
    await supabase()
      .from("dataset_rows")
      .update(changes)
      .eq("id", base.id)
      .select(SAMPLE_FIELDS)
      .maybeSingle(),
  );
  if (!row) throw new Error("Sample not found");

  const stored = toSample(row);
  await updateCached<Sample[]>(datasetKeys.samples(base.dataset_id), (samples) =>
    replaceById(samples, stored),
  );
  const mayHaveAddedColumn =
    Object.keys(stored.variable_values).length > Object.keys(base.variable_values).length;
  if (mayHaveAddedColumn) void queryClient.invalidateQueries({ queryKey: datasetKeys.list });
  return stored;
}

export const sampleDrafts = createDrafts<Sample, SampleChanges>({
  failure: "Failed to update sample",
  save: saveSample,
});
