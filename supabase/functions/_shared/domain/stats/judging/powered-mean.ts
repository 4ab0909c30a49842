import { normalCritical } from "../methods/distributions.ts";
import { type ScoredMean, wilsonInterval } from "../methods/mean-interval.ts";
import { type Interval, INTERVAL_TAIL } from "../sums.ts";

export interface GradedScore {
  judge: number;
  people: number;
}

/** The share that people would pass, by PPI++ (Angelopoulos, Duchi and Zrnic, 2023). */
export interface PoweredMean {
  mean: number;
  /** How far the judge is trusted, from 0 to 1. */
  lambda: number;
  /** The number of grades that would tell as much alone. */
  worth: number;
  /** The graded rows, and all that the judge scored. */
  graded: number;
  scored: number;
  /** The variances, for one row, of the judge's score and of what it leaves unexplained. */
  judgeVariance: number;
  restVariance: number;
}

/** A few grades may all agree with the judge. So the spread also counts this much of a row for each way to agree or not. */
const PADDING = 0.5;
const CORNERS: GradedScore[] = [0, 1].flatMap((judge) => [0, 1].map((people) => ({ judge, people })));

export function average(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / Math.max(1, values.length);
}

function paddedVariance(rows: GradedScore[], lambda: number): number {
  const weight = rows.length + PADDING * CORNERS.length;
  const moment = (power: number): number => {
    const total = (list: GradedScore[]): number =>
      list.reduce((sum, { judge, people }) => sum + (people - lambda * judge) ** power, 0);
    return (total(rows) + PADDING * total(CORNERS)) / weight;
  };
  return moment(2) - moment(1) ** 2;
}

/** `all` is the judge's mean on every row, the graded ones included. */
export function poweredMean(rows: GradedScore[], all: ScoredMean): PoweredMean {
  const graded = rows.length;
  const scored = Math.max(graded, all.scored);
  const others = scored - graded;
  const judgeMean = all.mean ?? 0;
  const judgeVariance = Math.max(0, all.squares / scored - judgeMean ** 2);
  const [people, judge] = [average(rows.map((row) => row.people)), average(rows.map((row) => row.judge))];
  const covariance = average(rows.map((row) => (row.people - people) * (row.judge - judge)));
  const isTunable = others > 0 && judgeVariance > 1e-9;
  const lambda = isTunable ? Math.min(1, Math.max(0, (covariance * others) / (judgeVariance * scored))) : 0;
  const restVariance = paddedVariance(rows, lambda);
  const facts = { lambda, graded, scored, judgeVariance, restVariance };
  if (lambda === 0) return { ...facts, mean: people, worth: graded };

  const judgeOnOthers = (judgeMean * scored - judge * graded) / others;
  // Tuning lambda on the same grades uses one of them up.
  const variance = (lambda ** 2 * judgeVariance) / others + restVariance / (graded - 1);
  return {
    ...facts,
    mean: Math.min(1, Math.max(0, people + lambda * (judgeOnOthers - judge))),
    worth: paddedVariance(rows, 0) / variance,
  };
}

/** Wilson's, on the grades that it is worth, since a normal interval collapses near 0 and 1. */
export function poweredInterval({ mean, worth }: PoweredMean, tail: number = INTERVAL_TAIL): Interval {
  return wilsonInterval(mean * worth, worth, normalCritical(tail));
}
