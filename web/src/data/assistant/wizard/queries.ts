import { STORED_WIZARD, toWizard, type Wizard } from "@contract/assistant/wizard.ts";
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { supabase } from "../../client.ts";
import { unwrap } from "../../request-error.ts";
import { isId } from "../../tables.ts";

const POLL_MS = 500;

/** An empty one matches every wizard. */
type Match = Partial<Record<"id" | "task_id", string>>;

export function wizardKey(match: Match): readonly unknown[] {
  return ["wizards", match];
}

async function fetchLatest(match: Match): Promise<Wizard | null> {
  if (!Object.values(match).every(isId)) return null;
  const matching = supabase().from("wizards").select(STORED_WIZARD).match(match);
  const [stored] = unwrap(await matching.order("started_at", { ascending: false }).limit(1));
  return stored ? toWizard(stored) : null;
}

/** The latest wizard that matches, or null. It is followed for as long as it runs. */
export function useWizard(match: Match): UseQueryResult<Wizard | null> {
  return useQuery({
    queryKey: wizardKey(match),
    queryFn: () => fetchLatest(match),
    // An old "completed" would lead away from a wizard that has been retried since.
    gcTime: 0,
    refetchInterval: ({ state }) => state.data?.status === "running" && POLL_MS,
  });
}
