import type { NameUses } from "@contract/datasets/renaming.ts";
import { type UseMutationResult, useQuery, type UseQueryResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { evaluatorKeys } from "../evaluators/keys.ts";
import { queryClient } from "../query-client.ts";
import { stopEstimating } from "../runs/estimate.ts";
import { renameTypedValue } from "../tasks/current-values.ts";
import { taskKeys } from "../tasks/keys.ts";
import { variantKeys } from "../tasks/variants/keys.ts";
import { useMutation } from "../use-mutation.ts";
import { datasetKeys } from "./keys.ts";

/** A column of the dataset with this id, or a variable of the task with this id. */
export interface Named {
  kind: "column" | "variable";
  id: string;
  name: string;
}

function ownerPath({ kind, id }: Named): string {
  return `/${kind === "column" ? "datasets" : "tasks"}/${id}`;
}

/** Read once, when it is shown: after a rename there is no such name to ask about. */
export function useNameUses(named: Named): UseQueryResult<NameUses> {
  const path = `${ownerPath(named)}/${named.kind}-uses?name=${encodeURIComponent(named.name)}`;
  return useQuery({
    queryKey: datasetKeys.nameUses(path),
    gcTime: 0,
    staleTime: Infinity,
    queryFn: async () => {
      await saveDraftsOrThrow();
      return callApi<NameUses>("GET", path);
    },
  });
}

async function refreshRenamed({ tasks, datasets }: NameUses): Promise<void> {
  const stale = [
    taskKeys.list,
    datasetKeys.list,
    ...datasets.map(({ id }) => datasetKeys.samples(id)),
    ...tasks.flatMap(({ id }) => [
      taskKeys.detail(id),
      variantKeys.ofTask(id),
      evaluatorKeys.ofTask(id),
      datasetKeys.columnsRead(id),
    ]),
  ];
  await Promise.all(stale.map((queryKey) => queryClient.invalidateQueries({ queryKey })));
}

/** The dialog shows a refusal itself, beside the name. */
export function useRename(): UseMutationResult<NameUses, Error, Named & { to: string }> {
  return useMutation({
    mutationFn: async ({ to, ...named }: Named & { to: string }) => {
      await saveDraftsOrThrow();
      await stopEstimating();
      return callApi<NameUses>("POST", `${ownerPath(named)}/rename-${named.kind}`, { from: named.name, to });
    },
    onSuccess: (changed, { name, to }) => {
      for (const { id } of changed.tasks) renameTypedValue(id, name, to);
      return refreshRenamed(changed);
    },
  });
}
