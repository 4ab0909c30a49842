import { promptSchema } from "@domain/prompts/prompt.ts";
import { useQuery, type UseMutationResult, type UseQueryResult } from "@tanstack/react-query";
import { z } from "zod";
import { supabase } from "../../client.ts";
import { saveDraftsOrThrow } from "../../drafts/registry.ts";
import { queryClient } from "../../query-client.ts";
import { unwrap } from "../../request-error.ts";
import { readAll, type Row } from "../../tables.ts";
import { useMutation } from "../../use-mutation.ts";
import { variantDrafts } from "./drafts.ts";
import { variantKeys } from "./keys.ts";
import type { Variant, VariantChanges } from "./variant.ts";

const versionPromptSchema = promptSchema.extend({ provider: z.string(), model: z.string() });

export type VersionPrompt = z.infer<typeof versionPromptSchema>;
export type Version = Pick<Row<"variant_versions">, "id" | "version" | "created_at" | "created_by">;

async function fetchVersions(variantId: string, from: number, to: number): Promise<Version[]> {
  const answer = await supabase()
    .from("variant_versions")
    .select("id, version, created_at, created_by")
    .eq("variant_id", variantId)
    .order("version", { ascending: false })
    .range(from, to);
  return unwrap(answer);
}

/** Newest first. Any run may add one, so the list is read afresh each time. */
export function useVersions(variantId: string): UseQueryResult<Version[]> {
  return useQuery({
    queryKey: variantKeys.versions(variantId),
    gcTime: 0,
    queryFn: () => readAll((from, to) => fetchVersions(variantId, from, to)),
  });
}

export function useVersionPrompt(versionId: string): UseQueryResult<VersionPrompt> {
  return useQuery({
    queryKey: variantKeys.version(versionId),
    staleTime: Infinity,
    queryFn: async () => {
      const answer = await supabase().from("variant_versions").select("prompt").eq("id", versionId).single();
      return versionPromptSchema.parse(unwrap(answer).prompt);
    },
  });
}

/** Makes a version of the variant as it is stored, unless it has an equal one. */
export async function keepVersion(variantId: string): Promise<void> {
  unwrap(await supabase().rpc("keep_version", { p_variant: variantId }));
}

/** What is being replaced becomes a version first, so that restoring can be undone. */
export function useRestoreVersion(
  { id, task_id }: Variant,
  failure = "Failed to restore the version",
): UseMutationResult<void, Error, VariantChanges> {
  return useMutation({
    meta: { failure },
    mutationFn: async (changes: VariantChanges) => {
      await saveDraftsOrThrow();
      await keepVersion(id);
      // From the cache, because saving the drafts has just raised the revision.
      const stored = queryClient.getQueryData<Variant[]>(variantKeys.ofTask(task_id));
      const variant = stored?.find((candidate) => candidate.id === id);
      if (!variant) throw new Error("Variant not found");
      variantDrafts.edit(variant, changes);
      await saveDraftsOrThrow();
    },
  });
}
