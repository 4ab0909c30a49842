import { tCritical } from "../methods/distributions.ts";
import { pad } from "../methods/padded.ts";
import { DIFFERENCE_RANGE } from "../methods/paired.ts";
import { type PairSums, reversed, type Sums } from "../sums.ts";

/**
 * The lowest true difference that the rows leave plausible, one-sided at alpha. A true mean that lies `drop` below
 * the sample's may owe that to rare total failures, which would add `drop` to the variance, so that is allowed for.
 */
export function worstPlausibleDifference(sums: Sums, alpha: number): number {
  const { n, mean, variance } = pad(sums, DIFFERENCE_RANGE);
  const scale = tCritical(alpha, n - 1) ** 2 / n;
  // The root of: drop² = scale × (variance + drop).
  const drop = (scale + Math.sqrt(scale ** 2 + 4 * scale * variance)) / 2;
  return Math.max(-1, mean - drop);
}

export interface Candidate {
  id: string;
  /** The lowest plausible value of its score minus the baseline's. */
  worst: number;
  /** Shown to be no more than the margin worse. */
  noWorse: boolean;
}

/** Every configuration that is paired with the baseline. They share alpha, since any of them may be picked. */
export function testNonInferiority(
  pairs: PairSums[],
  baseline: string,
  margin: number,
  alpha: number,
): Candidate[] {
  const against = pairs.flatMap((pair) =>
    pair.b === baseline ? reversed(pair) : pair.a === baseline ? pair : [],
  );
  return against.map((pair) => {
    const worst = worstPlausibleDifference(pair, alpha / against.length);
    return { id: pair.b, worst, noWorse: worst > -margin };
  });
}

export interface Priced {
  id: string;
  avg_cost: number | null;
}

/** The baseline is a candidate too, and keeps its place in a tie. An unknown cost is never called the lowest. */
export function cheapestNoWorse(baseline: Priced, noWorse: Priced[]): Priced | undefined {
  if (baseline.avg_cost === null) return undefined;
  return byCost([baseline, ...noWorse])[0];
}

/** Unknown costs come last. */
export function byCost<Config extends Priced>(configs: Config[]): Config[] {
  return configs.toSorted(
    (one, other) => (one.avg_cost ?? Number.MAX_VALUE) - (other.avg_cost ?? Number.MAX_VALUE),
  );
}
