import { WORKSPACE_HEADER } from "@contract/workspaces/header.ts";
import type { TablesUpdate } from "@domain/database.types.ts";
import { variantTitle } from "@domain/prompts/prompt.ts";
import { supabase } from "../../client.ts";
import { createDrafts, EditConflict } from "../../drafts/create-drafts.ts";
import { replaceById, updateCached } from "../../query-client.ts";
import { unwrap } from "../../request-error.ts";
import { fetchPlace, reloadWorkspaces } from "../../workspaces/queries.ts";
import { variantKeys } from "./keys.ts";
import { toVariant, type Variant, type VariantChanges } from "./variant.ts";

function holds(variant: Variant, changes: VariantChanges): boolean {
  return JSON.stringify(variant) === JSON.stringify({ ...variant, ...changes });
}

/** A colleague may have moved the task since it was read. The page then follows it, and so does the edit. */
async function saveWhereItIsNow(base: Variant, changes: VariantChanges): Promise<Variant> {
  const place = await fetchPlace(base.id);
  if (!place || place.workspace_id === base.workspace_id)
    throw new Error(`${variantTitle(base.position)} was deleted elsewhere, or is no longer yours to open.`);
  void reloadWorkspaces();
  return saveVariant({ ...base, workspace_id: place.workspace_id }, changes);
}

/** In the variant's own workspace, which need not be the open one. */
async function saveVariant(base: Variant, changes: VariantChanges): Promise<Variant> {
  const name = variantTitle(base.position);
  const updated = unwrap(
    await supabase()
      .from("variants")
      .update(changes as TablesUpdate<"variants">)
      .eq("id", base.id)
      .eq("revision", base.revision)
      .select()
      .setHeader(WORKSPACE_HEADER, base.workspace_id)
      .maybeSingle(),
  );
  const row =
    updated ??
    unwrap(
      await supabase()
        .from("variants")
        .select()
        .eq("id", base.id)
        .setHeader(WORKSPACE_HEADER, base.workspace_id)
        .maybeSingle(),
    );
  if (!row) return saveWhereItIsNow(base, changes);

  const stored = toVariant(row);
  await updateCached<Variant[]>(variantKeys.ofTask(base.task_id), (variants) =>
    replaceById(variants, stored),
  );
  // The newer revision may be our own, from an attempt whose answer was lost.
  if (!updated && !holds(stored, changes))
    throw new EditConflict(`${name} was changed elsewhere in the meantime.`);
  return stored;
}

export const variantDrafts = createDrafts<Variant, VariantChanges>({
  name: "variants",
  failure: "Failed to update prompt variant",
  save: saveVariant,
  textOf: ({ messages, ...rest }) =>
    messages?.map(({ content }) => content).join("\n\n") ?? JSON.stringify(rest),
});
