import type { Page } from "../api.ts";
import { supabase } from "../client.ts";
import { createDrafts } from "../drafts/create-drafts.ts";
import { queryClient, updateCached } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { datasetKeys } from "./keys.ts";
import type { Sample } from "./sample.ts";

type SampleChanges = Pick<Sample, "variable_values">;

async function saveSample(base: Sample, changes: SampleChanges): Promise<Sample> {
  const changed = Object.entries(changes.variable_values).filter(
    ([name, text]) => base.variable_values[name] !== text,
  );
  const p_seen = changed.map(([name]) => name).filter((name) => Object.hasOwn(base.variable_values, name));
  unwrap(
    await supabase().rpc("set_sample_values", {
      p_sample: base.id,
      p_values: Object.fromEntries(changed),
      p_seen,
    }),
  );

  await updateCached<Page<Sample>>(datasetKeys.samples(base.dataset_id), ({ total, items }) => ({
    total,
    items: items.map((sample) => (sample.id === base.id ? { ...sample, ...changes } : sample)),
  }));
  const mayHaveAddedColumn =
    Object.keys(changes.variable_values).length > Object.keys(base.variable_values).length;
  if (mayHaveAddedColumn) void queryClient.invalidateQueries({ queryKey: datasetKeys.list });
  return { ...base, ...changes };
}

export const sampleDrafts = createDrafts<Sample, SampleChanges>({
  name: "rows",
  failure: "Failed to update sample",
  save: saveSample,
  textOf: ({ variable_values }) => Object.values(variable_values).join("\n"),
});
