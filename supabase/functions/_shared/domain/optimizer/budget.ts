import type { Effort, Plan, Sizes } from "./plan.ts";

/** With fewer on a side, hardly any gain could be shown. */
export const FEWEST_ROWS = 8;
export const BATCH_ROWS = 4;
export const PROBE_ROWS = 8;
export const MOST_PROPOSALS = 100;
const MOST_ROWS: Sizes = { train: 200, validation: 200, test: 300 };

/** Infinity where there is no limit. */
export type Budget = Effort;

function timesIn(budget: Budget, { calls, cost }: Effort): number {
  return Math.floor(Math.min(budget.calls / calls, cost > 0 ? budget.cost / cost : Infinity));
}

/** The test takes at most a quarter of the budget, and one validation a fifteenth. */
export function chooseSizes(inputs: number, budget: Budget, row: Effort): Sizes {
  const affordable = timesIn(budget, row);
  const third = (turn: number): number => Math.ceil((inputs - turn) / 3);
  const within = (share: number): number => Math.max(FEWEST_ROWS, Math.floor(affordable * share));
  return {
    train: Math.min(MOST_ROWS.train, third(2)),
    validation: Math.min(MOST_ROWS.validation, third(1), within(1 / 15)),
    test: Math.min(MOST_ROWS.test, third(0), within(1 / 8)),
  };
}

/** What is set aside for two prompts on the test rows, with room for retries and for a longer prompt. */
export function testReserve({ rows, headroom }: Pick<Plan, "rows" | "headroom">, row: Effort): Effort {
  return {
    calls: Math.ceil(2 * rows.test * row.calls * 1.2) + 4,
    cost: 2 * rows.test * row.cost * 1.5 + headroom,
  };
}

export function less(budget: Budget, { calls, cost }: Effort): Budget {
  return { calls: budget.calls - calls, cost: budget.cost - cost };
}

export function effortOf(rows: number, row: Effort, proposal: Effort = { calls: 0, cost: 0 }): Effort {
  return { calls: rows * row.calls + proposal.calls, cost: rows * row.cost + proposal.cost };
}

export function fits(effort: Effort, left: Budget): boolean {
  return effort.calls <= left.calls && effort.cost <= left.cost;
}

/** How many rewrites the budget buys if every one is validated. Those that fail on their batch cost far less. */
export function rewritesIn(budget: Budget, plan: Omit<Plan, "prompt" | "rules">): number {
  const { rows, row, proposal, cheaper } = plan;
  const left = less(less(budget, testReserve(plan, row)), effortOf(rows.validation * (cheaper ? 2 : 1), row));
  const round = effortOf(PROBE_ROWS + BATCH_ROWS + rows.validation, row, proposal);
  return Math.max(0, Math.min(MOST_PROPOSALS, timesIn(left, round)));
}
