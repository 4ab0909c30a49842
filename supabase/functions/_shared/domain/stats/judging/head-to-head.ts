import { z } from "zod";
import { formatCount, formatPercent, formatPercentRange } from "../../format.ts";
import { LIMITS } from "../../limits.ts";
import type { RunSummary } from "../../runs/run-summary.ts";
import { holm } from "../methods/holm.ts";
import { pairedTest } from "../methods/paired.ts";
import { moreRowsNeeded } from "../methods/rows-needed.ts";
import { ALPHA, type DifferenceSums } from "../sums.ts";
import { intervalSchema } from "../verdict/comparisons.ts";
import { LEAST_COVERAGE } from "../verdict/coverage.ts";
import { labelOf, type Named, rowsOf } from "../verdict/sentence.ts";
import { bradleyTerry } from "./bradley-terry.ts";
import { type Meeting, meetingSchema, peopleTallySchema } from "./sums.ts";

export const headToHeadSchema = meetingSchema.extend({
  win_rate: z
    .number()
    .nullable()
    .describe("b's, with a tie or an inconsistent row as half. Null when no row was judged"),
  ci: intervalSchema,
  p: z.number().describe("The exact sign test on the wins, before correction"),
  p_adjusted: z.number(),
  significant: z.boolean().describe("Never when under 80% of the rows were judged"),
  people: peopleTallySchema.nullable().describe("People's grades of these pairs"),
  sentence: z.string(),
});

export const rankingSchema = z.object({
  evaluator: z.string(),
  configs: z.array(
    z.object({
      id: z.string(),
      strength: z.number().describe("Its chance of beating one of average strength"),
    }),
  ),
});

export type HeadToHead = z.infer<typeof headToHeadSchema>;
type Tested = Omit<HeadToHead, "sentence">;

export function sumsOf({
  a_wins,
  b_wins,
  ties,
  inconsistent,
}: Pick<Meeting, "a_wins" | "b_wins" | "ties" | "inconsistent">): DifferenceSums {
  const decided = a_wins + b_wins;
  return {
    n: decided + ties + inconsistent,
    sum: b_wins - a_wins,
    squares: decided,
    wins: b_wins,
    losses: a_wins,
  };
}

export function isCovered(meeting: Meeting): boolean {
  const { n } = sumsOf(meeting);
  return n > 0 && n >= LEAST_COVERAGE * (n + meeting.errors);
}

export function leaderOf({ a, b, a_wins, b_wins }: Meeting): string {
  return a_wins > b_wins ? a : b;
}

function moreRows(meeting: Tested, family: number): number | null {
  return meeting.significant || !isCovered(meeting) ? null : moreRowsNeeded(sumsOf(meeting), ALPHA / family);
}

function describe(meeting: Tested, configs: Named[], family: number): string {
  const { a, b, a_wins, b_wins, errors, inconsistent, win_rate, ci } = meeting;
  const { n } = sumsOf(meeting);
  const isTurned = a_wins > b_wins;
  const ahead = labelOf(isTurned ? a : b, configs);
  const behind = labelOf(isTurned ? b : a, configs);
  if (n + errors === 0) return `${behind} and ${ahead} have not been compared yet.`;
  if (win_rate === null || !isCovered(meeting))
    return `Too many errors to compare ${behind} and ${ahead}: ${formatCount(errors)} of ${rowsOf(n + errors)} could not be judged.`;
  if (inconsistent === n)
    return `No winner: on every row, the judge changed its mind when ${behind} and ${ahead} changed places.`;
  const rate = isTurned
    ? `${formatPercent(1 - win_rate)} (${formatPercentRange([1 - ci[1], 1 - ci[0]])})`
    : `${formatPercent(win_rate)} (${formatPercentRange(ci)})`;
  const tally = `won ${formatCount(Math.max(a_wins, b_wins))} and lost ${formatCount(Math.min(a_wins, b_wins))} of ${rowsOf(n)}`;
  if (meeting.significant)
    return `${ahead} beats ${behind} head to head: it ${tally}, a win rate of ${rate}.`;
  const more = moreRows(meeting, family);
  const remedy =
    more !== null && n + more <= LIMITS.datasetRows ? ` About ${rowsOf(more, "more ")} would settle it.` : "";
  return `Too close to call: against ${behind}, ${ahead} ${tally}, a win rate of ${rate}.${remedy}`;
}

/** All of a run's meetings are one family. */
export function headToHead({
  meetings = [],
  graded_pairs = [],
  configs,
}: Pick<RunSummary, "meetings" | "graded_pairs"> & { configs: Named[] }): HeadToHead[] {
  const tests = meetings.map((meeting) => ({ meeting, ...pairedTest(sumsOf(meeting)) }));
  const adjusted = holm(tests.map(({ p }) => p));
  return tests.map(({ meeting, diff, ci, p }, index) => {
    const { evaluator_id, a, b } = meeting;
    const p_adjusted = adjusted[index] ?? 1;
    const people = graded_pairs.find(
      (graded) => graded.evaluator_id === evaluator_id && graded.a === a && graded.b === b,
    );
    const tested: Tested = {
      ...meeting,
      win_rate: sumsOf(meeting).n === 0 ? null : (1 + diff) / 2,
      ci: [(1 + ci[0]) / 2, (1 + ci[1]) / 2],
      p,
      p_adjusted,
      significant: p_adjusted < ALPHA && isCovered(meeting),
      people: people ? peopleTallySchema.parse(people) : null,
    };
    return { ...tested, sentence: describe(tested, configs, meetings.length) };
  });
}

/** For each judge under which all of three or more have met. */
export function rankings(meetings: Meeting[], configs: number): Array<z.infer<typeof rankingSchema>> {
  return [...new Set(meetings.map(({ evaluator }) => evaluator))].flatMap((evaluator) => {
    const own = meetings.filter((meeting) => meeting.evaluator === evaluator);
    const isWhole = configs > 2 && 2 * own.length === configs * (configs - 1) && own.every(isCovered);
    return isWhole ? [{ evaluator, configs: bradleyTerry(own) }] : [];
  });
}

/** The verdict of a run that has only pairwise judges. A winner has met every other, and won each time. */
export function decideHeadToHead(
  meetings: HeadToHead[],
  configs: Named[],
): { winner: string | null; sentence: string; more_rows: number | null } {
  const lead = (meeting: HeadToHead, id: string): number =>
    (meeting.b === id ? 1 : -1) * ((meeting.win_rate ?? 0.5) - 0.5);
  const [best] = configs
    .map(({ id }) => {
      const own = meetings.filter(({ a, b }) => a === id || b === id);
      const open = own.filter((meeting) => !meeting.significant || leaderOf(meeting) !== id);
      const [telling] = (open.length > 0 ? open : own).toSorted(
        (one, other) => lead(one, id) - lead(other, id),
      );
      return { id, own, open, telling, worst: telling ? lead(telling, id) : -1 };
    })
    .sort(
      (one, other) => Number(one.open.length > 0) - Number(other.open.length > 0) || other.worst - one.worst,
    );
  if (!best?.telling) return { winner: null, sentence: "No row has been compared yet.", more_rows: null };
  const { id, own, open, telling } = best;
  if (open.length > 0) {
    const sentence = telling.significant
      ? `No winner: the meetings disagree. ${telling.sentence}`
      : telling.sentence;
    return { winner: null, sentence, more_rows: moreRows(telling, meetings.length) };
  }
  const hasMetAll = new Set(own.flatMap(({ a, b }) => [a, b])).size === configs.length;
  const rest = hasMetAll
    ? " It beats every other configuration too."
    : " It has met only the baseline, so no winner is named. To rank them all, have the judge compare all pairs.";
  return {
    winner: hasMetAll ? id : null,
    sentence: telling.sentence + (configs.length > 2 ? rest : ""),
    more_rows: null,
  };
}
