import { useQuery, type UseMutationResult, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../client.ts";
import { fetchDefaultModel } from "../models/queries.ts";
import { unwrap } from "../request-error.ts";
import type { Row } from "../tables.ts";
import { useMutation } from "../use-mutation.ts";
import { taskKeys } from "./keys.ts";
import { refreshTaskLists } from "./mutations.ts";

export type Example = Pick<Row<"examples">, "id" | "name" | "description">;

/** Empty on a project that was not seeded. */
export function useExamples(): UseQueryResult<Example[]> {
  return useQuery({
    queryKey: taskKeys.examples,
    staleTime: Infinity,
    queryFn: async () =>
      unwrap(await supabase().from("examples").select("id, name, description").order("position")),
  });
}

/** Gives the new task's id. */
export function useCopyExample(): UseMutationResult<string, Error, string> {
  return useMutation({
    meta: { failure: "Failed to create task" },
    mutationFn: async (exampleId: string) => {
      const { provider, id } = await fetchDefaultModel();
      return unwrap(
        await supabase().rpc("copy_example", { p_example: exampleId, p_provider: provider, p_model: id }),
      );
    },
    onSuccess: refreshTaskLists,
  });
}
