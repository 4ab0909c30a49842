import type { Session } from "../../supabase/functions/_shared/contract/runs/session.ts";
import { type Slice, sliceSchema } from "../../supabase/functions/_shared/domain/stats/slices.ts";
import type { Client } from "./client.ts";
import { type Flags, isId } from "./flags.ts";

/** Those that the gate goes by. Asked before the run too, it refuses what could not be told afterwards. */
export async function readSlices(
  api: Client,
  session: Session,
  { slice: columns = [], baseline }: Flags,
  baselineId?: string,
): Promise<Slice[] | undefined> {
  if (columns.length === 0) return undefined;
  if (!baseline || isId(baseline))
    throw new Error("A gate on slices needs a baseline in the same run: a label, or git:REF.");
  if (session.config.early_stop)
    throw new Error("A gate on slices needs every row. Run it without early stopping.");
  const slices: Slice[] = [];
  for (const by of new Set(columns)) {
    const query = new URLSearchParams({ by, ...(baselineId && { baseline: baselineId }) }).toString();
    slices.push(
      ...sliceSchema.array().parse(await api("GET", `/evaluation-sessions/${session.id}/slices?${query}`)),
    );
  }
  return slices;
}
