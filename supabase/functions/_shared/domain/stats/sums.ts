import { z } from "zod";

/** The chance of a false finding that is accepted unless a caller says otherwise. */
export const ALPHA = 0.05;

/** How much worse than the baseline a configuration may be, on the scale from 0 to 1. */
export const DEFAULT_MARGIN = 0.05;

/** What lies outside each end of a 95% interval. Intervals stay at 95% whatever a verdict's alpha is. */
export const INTERVAL_TAIL = 0.025;

/** Sums of binary fractions are off by about this much for each row. */
export const ROUNDING_SLACK = 1e-12;

export type Interval = [low: number, high: number];

/** One value for each row. */
export interface Sums {
  n: number;
  sum: number;
  squares: number;
}

/** The differences b − a on the rows that both have. A win is a row where b is higher. */
export const pairSumsSchema = z.object({
  a: z.string(),
  b: z.string(),
  n: z.number(),
  sum: z.number(),
  squares: z.number(),
  wins: z.number(),
  losses: z.number(),
});

export type PairSums = z.infer<typeof pairSumsSchema>;
export type DifferenceSums = Omit<PairSums, "a" | "b">;

export function reversed(pair: PairSums): PairSums {
  return { ...pair, a: pair.b, b: pair.a, sum: 0 - pair.sum, wins: pair.losses, losses: pair.wins };
}
