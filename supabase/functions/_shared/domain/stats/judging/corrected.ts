import { z } from "zod";
import { formatCount, formatPercent, formatPercentRange, formatPoints } from "../../format.ts";
import type { RunSummary } from "../../runs/run-summary.ts";
import { normalCritical } from "../methods/distributions.ts";
import type { ScoredMean } from "../methods/mean-interval.ts";
import { POWER, roundUpToTwoDigits } from "../methods/rows-needed.ts";
import { ALPHA, type Interval, INTERVAL_TAIL } from "../sums.ts";
import { intervalSchema } from "../verdict/comparisons.ts";
import { formatPointRange } from "../verdict/sentence.ts";
import { average, poweredInterval, type PoweredMean, poweredMean } from "./powered-mean.ts";
import type { GradedRow } from "./sums.ts";

export const correctedSchema = z
  .object({ mean: z.number(), ci: intervalSchema, grades: z.number() })
  .describe("The share that people would pass, from their random grades and the judge's scores");

export const correctedComparisonSchema = z.object({
  evaluator: z.string(),
  a: z.string(),
  b: z.string(),
  diff: z.number().describe("b's corrected share less a's"),
  ci: intervalSchema,
  significant: z.boolean().describe("Corrected for the number of these comparisons"),
  more_grades: z
    .number()
    .nullable()
    .describe(
      "About how many more, in the session's queue, would settle a gap of this size. Null if the session has too few outputs",
    ),
  sentence: z.string(),
});

export type Corrected = z.infer<typeof correctedSchema>;
export type CorrectedComparison = z.infer<typeof correctedComparisonSchema>;

interface Side extends PoweredMean {
  id: string;
  label: string;
}

/** Few shared rows can show a closer tie than there is, and that would narrow the interval. */
const MOST_CORRELATION = 0.5;

function estimate(rows: GradedRow[], configId: string, all: ScoredMean): PoweredMean | undefined {
  const graded = rows.flatMap((row) => {
    const { judge = 0, people = null } = row[configId] ?? {};
    return people === null ? [] : [{ judge, people }];
  });
  return graded.length > 0 ? poweredMean(graded, all) : undefined;
}

export function correctedScore(rows: GradedRow[], configId: string, all: ScoredMean): Corrected | null {
  const powered = estimate(rows, configId, all);
  if (!powered) return null;
  const grades = rows.reduce((sum, row) => sum + (row[configId]?.grades ?? 0), 0);
  return { mean: powered.mean, ci: poweredInterval(powered), grades };
}

export function correctedSentence(judgeMean: number, { mean, ci, grades }: Corrected): string {
  const by = `${formatCount(grades)} ${grades === 1 ? "grade" : "grades"}`;
  return `The judge says ${formatPercent(judgeMean)}. Corrected by ${by}: ${formatPercent(mean)} (${formatPercentRange(ci)}).`;
}

function covariance(pairs: Array<[number, number]>): number {
  const [x, y] = [average(pairs.map(([first]) => first)), average(pairs.map(([, second]) => second))];
  return average(pairs.map(([first, second]) => (first - x) * (second - y)));
}

/** With `growth` times as many grades. */
function varianceOf({ lambda, judgeVariance, restVariance, graded, scored }: Side, growth = 1): number {
  return (lambda ** 2 * judgeVariance) / scored + restVariance / (graded * growth);
}

/** The two estimates share the judge's rows, and perhaps some graded ones. */
function correlation(rows: GradedRow[], a: Side, b: Side): number {
  const judged: Array<[number, number]> = [];
  const left: Array<[number, number]> = [];
  for (const { [a.id]: one, [b.id]: other } of rows) {
    if (!one || !other) continue;
    judged.push([one.judge, other.judge]);
    if (one.people !== null && other.people !== null)
      left.push([one.people - a.lambda * one.judge, other.people - b.lambda * other.judge]);
  }
  const shared =
    (a.lambda * b.lambda * covariance(judged)) / Math.max(a.scored, b.scored) +
    (left.length * covariance(left)) / (a.graded * b.graded);
  return Math.max(-1, Math.min(MOST_CORRELATION, shared / Math.sqrt(varianceOf(a) * varianceOf(b))));
}

/** Newcombe's interval for a difference of shares, from the interval of each. */
function differenceInterval(a: Side, b: Side, rho: number, tail: number): Interval {
  const [[aLow, aHigh], [bLow, bHigh]] = [poweredInterval(a, tail), poweredInterval(b, tail)];
  const reach = (x: number, y: number): number => Math.sqrt(Math.max(0, x ** 2 + y ** 2 - 2 * rho * x * y));
  const diff = b.mean - a.mean;
  return [diff - reach(b.mean - bLow, aHigh - a.mean), diff + reach(bHigh - b.mean, a.mean - aLow)];
}

/** The queue deals grades evenly over all of a run's configurations. */
function moreGrades(a: Side, b: Side, tail: number, configs: number): number | null {
  const allowed = ((b.mean - a.mean) / (normalCritical(tail) + normalCritical(1 - POWER))) ** 2;
  const floor = varianceOf(a, Infinity) + varianceOf(b, Infinity);
  const growth = (varianceOf(a) + varianceOf(b) - floor) / (allowed - floor);
  const graded = (a.graded + b.graded) / 2;
  if (allowed <= floor || graded * growth > Math.min(a.scored, b.scored)) return null;
  return roundUpToTwoDigits(Math.max(configs, graded * (growth - 1) * configs));
}

function describe(
  { diff, ci, significant, more_grades }: Omit<CorrectedComparison, "sentence">,
  a: Side,
  b: Side,
): string {
  const [ahead, behind] = diff < 0 ? [a, b] : [b, a];
  const gap = `${formatPoints(Math.abs(diff))} points (${formatPointRange(diff < 0 ? [-ci[1], -ci[0]] : ci)})`;
  if (significant) return `By people's grades, ${ahead.label} beats ${behind.label} by ${gap}.`;
  if (diff === 0)
    return `By people's grades, ${a.label} and ${b.label} are level, and the true gap could be ${formatPointRange(ci)} points.`;
  const remedy =
    more_grades === null
      ? "Settling it would take more samples, not only more grades."
      : `About ${formatCount(more_grades)} more grades would settle it.`;
  return `By people's grades it is not settled: ${ahead.label} leads ${behind.label} by ${gap}. ${remedy}`;
}

export function correctedComparisons({
  graded = [],
  configs,
}: Pick<RunSummary, "graded" | "configs">): CorrectedComparison[] {
  const pairs = graded.flatMap(({ evaluator_id, rows }) => {
    const sides = configs.flatMap(({ id, label, evaluators }) => {
      const judge = evaluators.find((evaluator) => evaluator.id === evaluator_id);
      const powered = judge && estimate(rows, id, judge);
      return powered ? [{ ...powered, id, label, evaluator: judge.name }] : [];
    });
    return sides.flatMap((a, index) => sides.slice(index + 1).map((b) => ({ a, b, rows })));
  });
  const tail = ALPHA / 2 / pairs.length;
  return pairs.map(({ a, b, rows }) => {
    const rho = correlation(rows, a, b);
    const [low, high] = differenceInterval(a, b, rho, tail);
    const significant = low > 0 || high < 0;
    const comparison = {
      evaluator: a.evaluator,
      a: a.id,
      b: b.id,
      diff: b.mean - a.mean,
      ci: differenceInterval(a, b, rho, INTERVAL_TAIL),
      significant,
      more_grades: significant ? null : moreGrades(a, b, tail, configs.length),
    };
    return { ...comparison, sentence: describe(comparison, a, b) };
  });
}
