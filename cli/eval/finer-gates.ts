import type { SessionSummary } from "../../supabase/functions/_shared/contract/runs/session-summary.ts";
import { leaderOf } from "../../supabase/functions/_shared/domain/stats/judging/head-to-head.ts";
import {
  describeLoss,
  FEWEST_ROWS,
  MOST_SLICES,
  type Slice,
  sliceName,
} from "../../supabase/functions/_shared/domain/stats/slices.ts";
import { ALPHA } from "../../supabase/functions/_shared/domain/stats/sums.ts";
import { seenFrom } from "../../supabase/functions/_shared/domain/stats/verdict/comparisons.ts";

export type Outcome = "passed" | "failed" | "unknown";

export interface Finding {
  outcome: Outcome;
  reason: string;
}

/** One finding for each pairwise judge. */
export function headToHeadFindings(
  id: string,
  baselineId: string,
  { head_to_head, configs }: SessionSummary,
): Finding[] {
  const met = head_to_head.filter(({ a, b }) => [a, b].includes(id) && [a, b].includes(baselineId));
  if (met.length === 0 && head_to_head.length > 0) {
    const remedy = configs.some((config) => config.id === baselineId)
      ? "Give the judge the option pairs: all."
      : "The baseline must be in the same run.";
    return [
      { outcome: "unknown", reason: `The pairwise judge did not compare it with its baseline. ${remedy}` },
    ];
  }
  return met.map((meeting): Finding => {
    const reason = `${meeting.evaluator}: ${meeting.sentence}`;
    if (meeting.significant && leaderOf(meeting) === baselineId) return { outcome: "failed", reason };
    if (meeting.errors > 0)
      return { outcome: "unknown", reason: `${meeting.evaluator} has errors on ${meeting.errors} rows.` };
    // A judge that only follows the order has shown nothing.
    return { outcome: meeting.a_wins + meeting.b_wins + meeting.ties === 0 ? "unknown" : "passed", reason };
  });
}

const NEEDS = `A slice needs ${FEWEST_ROWS} rows with scores of both it and the baseline, few errors and no early stop.`;

export function sliceFinding(id: string, baselineId: string, slices: Slice[]): Finding {
  const columns = new Set(slices.map(({ column }) => column)).size;
  const tests = slices.flatMap((slice) =>
    seenFrom(
      baselineId,
      slice.comparisons.filter(({ tested }) => tested),
    ).flatMap((comparison) => (comparison.b === id ? [{ slice, comparison }] : [])),
  );
  if (tests.length === 0) return { outcome: "unknown", reason: `No slice could be tested. ${NEEDS}` };
  // Each column comes corrected for its own slices only.
  const losses = tests
    .filter(({ comparison: { diff, p_adjusted } }) => diff < 0 && p_adjusted * columns < ALPHA)
    .map(({ slice, comparison }) => `Where ${sliceName(slice)}, it is worse by ${describeLoss(comparison)}.`);
  const untested = slices.length - tests.length;
  const isCut = slices.some(
    ({ column }) => slices.filter((slice) => slice.column === column).length >= MOST_SLICES,
  );
  const limits =
    (untested > 0 ? ` ${untested} more could not be tested. ${NEEDS}` : "") +
    (isCut ? ` Only a column's ${MOST_SLICES} largest are looked at.` : "");
  return losses.length > 0
    ? { outcome: "failed", reason: losses.join(" ") }
    : {
        outcome: "passed",
        reason: `It is not significantly worse on any of ${tests.length} slices.${limits}`,
      };
}
