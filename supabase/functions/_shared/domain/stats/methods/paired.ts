import { signTestP, tTwoSidedP } from "./distributions.ts";
import { pad, paddedInterval } from "./padded.ts";
import { type DifferenceSums, type Interval, INTERVAL_TAIL, ROUNDING_SLACK } from "../sums.ts";

export const DIFFERENCE_RANGE: Interval = [-1, 1];

/** Half a row, taken off the sum. Scores move in steps, and with rare failures a smooth t errs over 6% of the time. */
const CONTINUITY = 0.5;

export const PAIRED_METHODS = ["exact_sign", "padded_t"] as const;

export interface PairedTest {
  /** The mean of b − a; 0 when they share no row. */
  diff: number;
  /** 95%. It leaves out 0 exactly when p is below 0.05. */
  ci: Interval;
  /** Two-sided, before any correction. */
  p: number;
  method: (typeof PAIRED_METHODS)[number];
}

/** Every row that differs does so by the whole scale. */
function isPassFail({ n, squares, wins, losses }: DifferenceSums): boolean {
  return wins + losses - squares <= ROUNDING_SLACK * n;
}

export function pairedTest(sums: DifferenceSums): PairedTest {
  const diff = Math.abs(sums.sum) <= ROUNDING_SLACK * sums.n ? 0 : sums.sum / sums.n;
  const [low, high] = paddedInterval(sums, DIFFERENCE_RANGE);
  if (isPassFail(sums)) {
    const p = signTestP(sums.wins, sums.losses);
    // The exact test is the stricter of the two, so the interval may have to stretch to agree with it.
    const ci: Interval = p < 2 * INTERVAL_TAIL ? [low, high] : [Math.min(low, 0), Math.max(high, 0)];
    return { diff, ci, p, method: "exact_sign" };
  }
  const { n, mean, variance } = pad(sums, DIFFERENCE_RANGE);
  const step = CONTINUITY / n;
  const t = Math.max(0, Math.abs(mean) - step) / Math.sqrt(variance / n);
  const ci: Interval = [Math.max(-1, low - step), Math.min(1, high + step)];
  return { diff, ci, p: tTwoSidedP(t, n - 1), method: "padded_t" };
}
