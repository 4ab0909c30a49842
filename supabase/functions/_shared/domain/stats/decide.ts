import { compareAll, type Comparison, seenFrom, turned } from "./comparisons.ts";
import { moreRowsNeeded } from "./rows-needed.ts";
import { ALPHA, type PairSums } from "./sums.ts";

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

function isWon({ significant, diff }: Comparison): boolean {
  return significant && diff > 0;
}

/** The winner's narrowest win, or else the contest that the highest mean is furthest from winning. */
export function decide(
  configs: Contender[],
  pairs: PairSums[],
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

  const open = contests[0]
    ?.filter((contest) => !isWon(contest))
    .sort((one, other) => Number(other.rows > 0) - Number(one.rows > 0) || other.p - one.p)[0];
  if (!open) return { comparisons, winner: null, decisive: null, moreRows: null };

  const sums = pairs.find(({ a, b }) => [a, b].includes(open.a) && [a, b].includes(open.b));
  // The correction that this pair would face once every clearer pair is settled.
  const unsettled = comparisons.filter(({ p }) => p >= open.p).length;
  return {
    comparisons,
    winner: null,
    decisive: open.diff < 0 ? turned(open) : open,
    moreRows: sums && !open.significant ? moreRowsNeeded(sums, alpha / unsettled) : null,
  };
}
