import { normalCritical } from "./distributions.ts";
import { paddedInterval } from "./padded.ts";
import { type Interval, INTERVAL_TAIL, ROUNDING_SLACK } from "../sums.ts";

const Z = normalCritical(INTERVAL_TAIL);

/** A mean of scores from 0 to 1, as a run's summary has it. */
export interface ScoredMean {
  mean: number | null;
  scored: number;
  squares: number;
}

/** Wilson's 95% interval for a share. */
export function wilsonInterval(passes: number, n: number, z: number = Z): Interval {
  if (n === 0) return [0, 1];
  const centre = (passes + z ** 2 / 2) / (n + z ** 2);
  const reach = (z * Math.sqrt((passes * (n - passes)) / n + z ** 2 / 4)) / (n + z ** 2);
  return [passes === 0 ? 0 : centre - reach, passes === n ? 1 : centre + reach];
}

/** The 95% interval. With no rows it is the whole scale. */
export function meanInterval({ mean, scored: n, squares }: ScoredMean): Interval {
  const sum = (mean ?? 0) * n;
  // Only 0 and 1 equal their squares.
  const passFail = sum - squares <= ROUNDING_SLACK * n;
  return passFail ? wilsonInterval(Math.round(sum), n) : paddedInterval({ n, sum, squares }, [0, 1]);
}
