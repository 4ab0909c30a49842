import { withContent } from "@domain/prompts/prompt-content.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../../client.ts";
import { fetchDefaultModel } from "../../models/queries.ts";
import { queryClient } from "../../query-client.ts";
import { unwrap } from "../../request-error.ts";
import { useMutation } from "../../use-mutation.ts";
import { cacheVariant } from "./cache.ts";
import { variantKeys } from "./keys.ts";
import type { Variant } from "./variant.ts";

export interface PromptText {
  name: string;
  content: string;
}

/** A variant of one user message, on the default model. */
export function useCreatePrompt(taskId: string): UseMutationResult<void, Error, PromptText> {
  return useMutation({
    meta: { failure: "Failed to create prompt variant" },
    mutationFn: async ({ name, content }: PromptText) => {
      const { provider, id: model } = await fetchDefaultModel();
      const p_changes = { name, provider, model, messages: withContent([], content) };
      await cacheVariant(unwrap(await supabase().rpc("save_variant", { p_task: taskId, p_changes })));
    },
  });
}

export function useEditPromptText({
  id,
  task_id: taskId,
}: Variant): UseMutationResult<void, Error, Partial<PromptText>> {
  const queryKey = variantKeys.ofTask(taskId);
  return useMutation({
    meta: { failure: "Failed to update prompt variant" },
    scope: { id: taskId },
    mutationFn: async ({ name, content }: Partial<PromptText>) => {
      // From the cache, because the save before this one has raised the revision.
      const stored = queryClient.getQueryData<Variant[]>(queryKey)?.find((variant) => variant.id === id);
      if (!stored) throw new Error("Variant not found");
      const p_changes = {
        name,
        messages: content === undefined ? undefined : withContent(stored.messages, content),
      };
      const target = { p_task: taskId, p_variant: id, p_revision: stored.revision };
      await cacheVariant(unwrap(await supabase().rpc("save_variant", { ...target, p_changes })));
    },
    onError: () => void queryClient.invalidateQueries({ queryKey }),
  });
}
