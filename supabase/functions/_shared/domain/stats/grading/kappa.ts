import { normalCritical } from "../methods/distributions.ts";
import { type Interval, INTERVAL_TAIL, ROUNDING_SLACK } from "../sums.ts";

/** Square. `table[a][b]` counts the items that one rater put in class a and the other in class b. */
export type RatingTable = number[][];

/** Added to every cell for the interval, so that a few items that all agree do not read as certainty. */
const PSEUDO_COUNT = 0.5;

interface Shares {
  count: number;
  cells: number[][];
  first: number[];
  second: number[];
  agreed: number;
  byChance: number;
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

function sharesOf(table: RatingTable): Shares {
  const count = sum(table.flat());
  const cells = table.map((row) => row.map((cell) => cell / count));
  const first = cells.map(sum);
  const second = cells.map((_, b) => sum(cells.map((row) => row[b] ?? 0)));
  const agreed = sum(cells.map((row, a) => row[a] ?? 0));
  return {
    count,
    cells,
    first,
    second,
    agreed,
    byChance: sum(first.map((share, a) => share * (second[a] ?? 0))),
  };
}

function kappaOf({ agreed, byChance }: Shares): number {
  return (agreed - byChance) / (1 - byChance);
}

/** Cohen's kappa. Null when there is no item, or both raters put every item in the same class. */
export function cohenKappa(table: RatingTable): number | null {
  const shares = sharesOf(table);
  return shares.count === 0 || shares.byChance > 1 - ROUNDING_SLACK ? null : kappaOf(shares);
}

/** The 95% interval: the large-sample (delta method) one, of the table with its pseudo-counts. */
export function kappaInterval(table: RatingTable): Interval {
  const seen = cohenKappa(table);
  if (seen === null) return [-1, 1];
  const shares = sharesOf(table.map((row) => row.map((cell) => cell + PSEUDO_COUNT)));
  const { cells, first, second, byChance } = shares;
  const kappa = kappaOf(shares);
  const squares = cells.flatMap((row, a) =>
    row.map(
      (share, b) => share * (Number(a === b) - ((second[a] ?? 0) + (first[b] ?? 0)) * (1 - kappa)) ** 2,
    ),
  );
  const variance = (sum(squares) - (kappa - byChance * (1 - kappa)) ** 2) / (1 - byChance) ** 2;
  const reach = normalCritical(INTERVAL_TAIL) * Math.sqrt(variance / sum(table.flat()));
  return [Math.max(-1, Math.min(seen, kappa - reach)), Math.min(1, Math.max(seen, kappa + reach))];
}
