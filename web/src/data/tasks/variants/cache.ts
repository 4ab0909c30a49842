import { updateCached } from "../../query-client.ts";
import type { Row } from "../../tables.ts";
import { variantKeys } from "./keys.ts";
import { toVariant, type Variant } from "./variant.ts";

export function cacheVariant(saved: unknown): Promise<void> {
  const variant = toVariant(saved as Row<"variants">);
  return updateCached<Variant[]>(variantKeys.ofTask(variant.task_id), (variants) =>
    [...variants.filter(({ id }) => id !== variant.id), variant].toSorted(
      (a, b) => a.position - b.position || a.created_at.localeCompare(b.created_at),
    ),
  );
}
