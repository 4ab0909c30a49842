import { formatDollars, formatEstimate } from "@domain/format.ts";
import type { Estimate } from "@contract/runs/session.ts";
import { countOf } from "@/ui/text/count-of.ts";

export function expectedText({ calls, cost_expected }: Estimate): string {
  const cost = cost_expected === null ? "cost unknown" : `about ${formatEstimate(cost_expected)}`;
  return `${countOf(calls, "call")} · ${cost}`;
}

export function worstCaseText({ cost_max }: Estimate): string {
  return cost_max === null
    ? "A model has no known price."
    : `At most ${formatDollars(cost_max)}, if every answer runs to its token limit.`;
}
