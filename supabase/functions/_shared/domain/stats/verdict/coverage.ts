import { formatCount } from "../../format.ts";
import type { PairSums } from "../sums.ts";

/** Rows that fail or go unmatched are seldom a fair sample, so what is left says little about the whole. */
export const LEAST_COVERAGE = 0.8;

export interface Attempts {
  id: string;
  label: string;
  scored: number;
  results: number;
  errors: number;
}

export interface CoveredPair extends PairSums {
  /** The rows that the two could have shared. */
  possible: number;
  lowCoverage: boolean;
}

interface Coverage {
  rows: number;
  rows_possible: number;
}

/** With repeats, a configuration can fail on half its calls and still have a score on most rows. */
function failsOften({ results, errors }: Attempts): boolean {
  return results - errors < LEAST_COVERAGE * results;
}

export function cover(pair: PairSums, possible: number, sides: Attempts[]): CoveredPair {
  return { ...pair, possible, lowCoverage: pair.n < LEAST_COVERAGE * possible || sides.some(failsOften) };
}

/** A row that is still to come, or that early stopping spared, is not missing. */
function rowsTried({ scored, results, errors }: Attempts, repeats: number): number {
  return Math.min(Math.ceil(results / repeats), scored + errors);
}

/** The pairs of one run. */
export function coverPairs(run: { configs: Attempts[]; pairs: PairSums[]; repeats: number }): CoveredPair[] {
  return run.pairs.map((pair) => {
    const sides = run.configs.filter(({ id }) => id === pair.a || id === pair.b);
    return cover(pair, Math.min(...sides.map((side) => rowsTried(side, run.repeats))), sides);
  });
}

/** Why nothing is recommended on a comparison. */
export function coverageSentence({ rows, rows_possible }: Coverage, sides: Attempts[]): string {
  const names = sides.map(({ label }) => label).join(" and ");
  const causes = sides
    .filter(({ errors }) => errors > 0)
    .map(
      ({ label, errors, results }) =>
        `${formatCount(errors)} of the ${formatCount(results)} results of ${label} ${errors === 1 ? "is an error" : "are errors"}.`,
    );
  const finding =
    rows < LEAST_COVERAGE * rows_possible
      ? `Too few rows in common: ${names} both have a score on ${formatCount(rows)} of ${formatCount(rows_possible)} rows.`
      : `Too many errors to compare ${names}.`;
  return [finding, ...causes].join(" ");
}

export function baselineCoverageSentence(coverage: Coverage, config: Attempts, baseline: Attempts): string {
  return coverageSentence(coverage, [config, { ...baseline, label: "the baseline" }]);
}
