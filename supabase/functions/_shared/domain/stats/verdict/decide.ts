import { compareAll, type Comparison, seenFrom, turned } from "./comparisons.ts";
import type { CoveredPair } from "./coverage.ts";
import { moreRowsNeeded } from "../methods/rows-needed.ts";
import { ALPHA } from "../sums.ts";

export interface Contender {
  id: string;
  mean: number | null;
}

export interface Decision {
  comparisons: Comparison[];
  /** Null unless one configuration beats every other. */
  winner: string | null;
  /** The comparison that settles the matter, or leaves it open. Its `b` is ahead of its `a`, or level. */
  decisive: Comparison | null;
  /** To settle the decisive comparison; null when it is settled or shows no gap. */
  moreRows: number | null;
}

function isWon({ significant, diff, low_coverage }: Comparison): boolean {
  return significant && diff > 0 && !low_coverage;
}

/** Missing rows are told first, since no test of the others makes up for them. */
function byDoubt(one: Comparison, other: Comparison): number {
  return (
    Number(other.low_coverage) - Number(one.low_coverage) ||
    Number(other.rows > 0) - Number(one.rows > 0) ||
    other.p - one.p
  );
}

/** The winner's narrowest win, or else the contest that the highest mean is furthest from winning. */
export function decide(
  configs: Contender[],
  pairs: CoveredPair[],
  alpha: number = ALPHA,
  comparisons: Comparison[] = compareAll(pairs, alpha),
): Decision {
  const contests = configs
    .toSorted((one, other) => (other.mean ?? -1) - (one.mean ?? -1))
    .map(({ id }) => seenFrom(id, comparisons).map(turned));

  // With errors, the means cover different rows, so the winner need not have the highest.
  const narrowest = contests
    .find((own) => own.every(isWon))
    ?.toSorted((one, other) => one.diff - other.diff)[0];
  if (narrowest) return { comparisons, winner: narrowest.b, decisive: narrowest, moreRows: null };

  const open = contests[0]?.filter((contest) => !isWon(contest)).sort(byDoubt)[0];
  if (!open) return { comparisons, winner: null, decisive: null, moreRows: null };

  const sums = pairs.find(({ a, b }) => [a, b].includes(open.a) && [a, b].includes(open.b));
  // The correction that this pair would face once every clearer pair is settled.
  const unsettled = comparisons.filter(({ p }) => p >= open.p).length;
  return {
    comparisons,
    winner: null,
    decisive: open.diff < 0 ? turned(open) : open,
    moreRows:
      sums && !open.significant && !open.low_coverage ? moreRowsNeeded(sums, alpha / unsettled) : null,
  };
}
