import { variantTitle } from "@domain/prompts/prompt.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { supabase } from "../../client.ts";
import { fetchDefaultModel } from "../../models/queries.ts";
import { updateCached } from "../../query-client.ts";
import { unwrap } from "../../request-error.ts";
import { useMutation } from "../../use-mutation.ts";
import { cacheVariant } from "./cache.ts";
import { variantDrafts } from "./drafts.ts";
import { variantKeys } from "./keys.ts";
import { newMessage, type Variant } from "./variant.ts";

interface NewVariant {
  position: number;
  /** Without it the variant is blank, on the default model. */
  copyOf?: Variant;
}

async function createVariant(taskId: string, { position, copyOf }: NewVariant): Promise<void> {
  const { provider, id: model } = copyOf
    ? { provider: copyOf.provider, id: copyOf.model }
    : await fetchDefaultModel();
  const answer = await supabase()
    .from("variants")
    .insert({
      task_id: taskId,
      position,
      name: variantTitle(position),
      provider,
      model,
      messages: copyOf?.messages ?? [newMessage("user")],
      ...(copyOf && {
        parameters: copyOf.parameters,
        tools: copyOf.tools,
        response_format: copyOf.response_format,
        response_schema: copyOf.response_schema,
      }),
    })
    .select()
    .single();
  await cacheVariant(unwrap(answer));
}

export function useCreateVariant(taskId: string): UseMutationResult<void, Error, NewVariant> {
  return useMutation({
    meta: { failure: "Failed to create prompt variant" },
    mutationFn: (variant: NewVariant) => createVariant(taskId, variant),
  });
}

export function useDeleteVariant(taskId: string): UseMutationResult<void, Error, string> {
  return useMutation({
    meta: { failure: "Failed to delete prompt variant" },
    mutationFn: async (variantId: string) => {
      unwrap(await supabase().from("variants").delete().eq("id", variantId));
    },
    onSuccess: (_result, variantId) => {
      variantDrafts.discard(variantId);
      return updateCached<Variant[]>(variantKeys.ofTask(taskId), (variants) =>
        variants.filter(({ id }) => id !== variantId),
      );
    },
  });
}
