import { tCritical } from "./distributions.ts";
import { type Interval, INTERVAL_TAIL, type Sums } from "../sums.ts";

export interface PaddedSample {
  n: number;
  mean: number;
  variance: number;
}

/**
 * The sample with one more value at each end of its range. A few rows that happen to agree have almost no spread,
 * which a plain t takes for certainty; the two extremes stand for the rows that have not been seen.
 */
export function pad({ n, sum, squares }: Sums, [lowest, highest]: Interval): PaddedSample {
  const count = n + 2;
  const mean = (sum + lowest + highest) / count;
  const deviations = squares + lowest ** 2 + highest ** 2 - count * mean ** 2;
  return { n: count, mean, variance: deviations / (count - 1) };
}

export function paddedInterval(sums: Sums, range: Interval): Interval {
  const { n, mean, variance } = pad(sums, range);
  const reach = tCritical(INTERVAL_TAIL, n - 1) * Math.sqrt(variance / n);
  return [Math.max(range[0], mean - reach), Math.min(range[1], mean + reach)];
}
