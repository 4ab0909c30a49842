import { normalCritical } from "./distributions.ts";
import { ROUNDING_SLACK, type Sums } from "../sums.ts";

export const POWER = 0.8;

export function roundUpToTwoDigits(count: number): number {
  const step = 10 ** Math.max(0, Math.floor(Math.log10(count)) - 1);
  return Math.ceil(count / step) * step;
}

/**
 * How many more rows would show a gap of the size seen so far, four times in five, in a test at this alpha.
 * Null when there is no gap.
 */
export function moreRowsNeeded({ n, sum, squares }: Sums, alpha: number): number | null {
  if (Math.abs(sum) <= ROUNDING_SLACK * n) return null;
  const z = normalCritical(alpha / 2) + normalCritical(1 - POWER);
  const gapSquared = (sum / n / z) ** 2;
  const spread = squares / n;
  // The root of: gap × rows = z × √(spread × rows + 2), where 2 is the padding.
  const rows = (spread + Math.sqrt(spread ** 2 + 8 * gapSquared)) / (2 * gapSquared);
  return roundUpToTwoDigits(Math.max(1, rows - n));
}
