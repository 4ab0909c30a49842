import type { TablesUpdate } from "@domain/database.types.ts";
import { variantTitle } from "@domain/prompts/prompt.ts";
import { supabase } from "../../client.ts";
import { createDrafts, EditConflict } from "../../drafts/create-drafts.ts";
import { replaceById, updateCached } from "../../query-client.ts";
import { unwrap } from "../../request-error.ts";
import { variantKeys } from "./keys.ts";
import { toVariant, type Variant, type VariantChanges } from "./variant.ts";

function holds(variant: Variant, changes: VariantChanges): boolean {
  return JSON.stringify(variant) === JSON.stringify({ ...variant, ...changes });
}

async function saveVariant(base: Variant, changes: VariantChanges): Promise<Variant> {
  const name = variantTitle(base.position);
  const updated = unwrap(
    await supabase()
      .from("variants")
      .update(changes as TablesUpdate<"variants">)
      .eq("id", base.id)
      .eq("revision", base.revision)
      .select()
      .maybeSingle(),
  );
  const row = updated ?? unwrap(await supabase().from("variants").select().eq("id", base.id).maybeSingle());
  if (!row) throw new Error(`${name} was deleted elsewhere.`);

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
});
