export interface Tradeoff {
  quality: number;
  /** Money or time: less is better. */
  expense: number;
}

function dominates(one: Tradeoff, other: Tradeoff): boolean {
  const noWorse = one.quality >= other.quality && one.expense <= other.expense;
  return noWorse && (one.quality > other.quality || one.expense < other.expense);
}

/** The Pareto frontier: the points that no other matches on one count and beats on the other, cheapest first. */
export function frontier<Point extends Tradeoff>(points: Point[]): Point[] {
  return points
    .filter((point) => !points.some((other) => dominates(other, point)))
    .sort((one, other) => one.expense - other.expense);
}
