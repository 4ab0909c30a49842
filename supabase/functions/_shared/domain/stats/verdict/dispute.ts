import { z } from "zod";
import { type HeadToHead, leaderOf, sumsOf } from "../judging/head-to-head.ts";
import { pairedTest } from "../methods/paired.ts";
import { ALPHA } from "../sums.ts";
import { labelOf, type Named } from "./sentence.ts";

export const disputeSchema = z.object({
  by: z.enum(["grades", "pair_grades", "head_to_head"]),
  sentence: z.string(),
});

interface Evidence {
  winner: string | null;
  configs: Named[];
  corrected_comparisons: Array<{ a: string; b: string; diff: number; significant: boolean }>;
  head_to_head: HeadToHead[];
}

function losesByPeople({ b, people }: HeadToHead, id: string): boolean {
  if (!people) return false;
  const sums = sumsOf({ ...people, inconsistent: 0 });
  return (b === id) === sums.sum < 0 && pairedTest(sums).p < ALPHA;
}

/** Other evidence in the same run that is significant, and goes against the winner. */
export function disputeOf({
  winner,
  configs,
  corrected_comparisons,
  head_to_head,
}: Evidence): z.infer<typeof disputeSchema> | null {
  if (winner === null) return null;
  const label = labelOf(winner, configs);
  const meetings = head_to_head.filter(({ a, b }) => a === winner || b === winner);
  const byPeople = `Do not switch to ${label} yet: the judge prefers it, but people's grades go against it.`;
  const isOverruled = corrected_comparisons.some(
    ({ a, b, diff, significant }) => significant && (diff < 0 ? b : a) === winner,
  );
  if (isOverruled) return { by: "grades", sentence: byPeople };
  if (meetings.some((meeting) => losesByPeople(meeting, winner)))
    return { by: "pair_grades", sentence: byPeople };
  const lost = meetings.find((meeting) => meeting.significant && leaderOf(meeting) !== winner);
  if (!lost) return null;
  const rival = labelOf(leaderOf(lost), configs);
  return {
    by: "head_to_head",
    sentence: `The KPIs disagree: ${label} scores higher, but ${rival} wins head to head.`,
  };
}
