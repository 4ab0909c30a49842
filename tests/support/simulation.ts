import { coverPairs } from "../../supabase/functions/_shared/domain/stats/verdict/coverage.ts";
import type { PairSums } from "../../supabase/functions/_shared/domain/stats/sums.ts";
import type { Random } from "../../supabase/functions/_shared/domain/random.ts";

/** Configurations that are all truly as good as `truth`. */
export interface Scenario {
  name: string;
  truth: number;
  /** `ease` is uniform in [0, 1), and the same for every configuration on one row. */
  score(random: Random, config: number, ease: number): number;
}

export const CONFIG_COUNTS = [2, 4, 12];
export const ROW_COUNTS = [4, 10, 50, 500];

const pass = (random: Random, chance: number): number => Number(random.fraction() < chance);

export const SCENARIOS: Scenario[] = [
  { name: "pass/fail at 50%", truth: 0.5, score: (random) => pass(random, 0.5) },
  { name: "pass/fail at 90%", truth: 0.9, score: (random) => pass(random, 0.9) },
  {
    name: "pass/fail, easy and hard rows",
    truth: 0.75,
    score: (random, _, ease) => pass(random, 0.5 + ease / 2),
  },
  { name: "graded, evenly spread", truth: 0.5, score: (random) => random.fraction() },
  {
    name: "graded, easy and hard rows",
    truth: 0.7,
    score: (random, _, ease) => 0.4 + 0.4 * ease + random.integer(0, 2) / 10,
  },
  { name: "graded, rare failures", truth: 0.81, score: (random) => 0.9 * pass(random, 0.9) },
  {
    name: "90% ones against a steady 0.9",
    truth: 0.9,
    score: (random, config) => (config === 0 ? pass(random, 0.9) : 0.9),
  },
  {
    name: "a steady 0.9 against 90% ones",
    truth: 0.9,
    score: (random, config) => (config === 0 ? 0.9 : pass(random, 0.9)),
  },
];

/** A standard normal value, by Box and Muller's method. */
export function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
}

/** One list of row scores for each configuration. */
export function drawScores(scenario: Scenario, configs: number, rows: number, random: Random): number[][] {
  const eases = new Array(rows).fill(0).map(() => random.fraction());
  return Array.from({ length: configs }, (_, config) =>
    eases.map((ease) => scenario.score(random, config, ease)),
  );
}

export const idOf = (config: number): string => String.fromCharCode(65 + config);

/** NaN is a row with no score, and so is one past the end of a shorter list. */
export function sumPair(first: number[], second: number[], a = "A", b = "B"): PairSums {
  let [n, sum, squares, wins, losses] = [0, 0, 0, 0, 0];
  for (let row = 0; row < Math.min(first.length, second.length); row++) {
    const difference = second[row] - first[row];
    if (Number.isNaN(difference)) continue;
    n++;
    sum += difference;
    squares += difference * difference;
    wins += Number(difference > 0);
    losses += Number(difference < 0);
  }
  return { a, b, n, sum, squares, wins, losses };
}

/** The sums that the database would make of these scores. The configurations are called A, B and so on. */
export function sumScores(scores: number[][]) {
  const configs = scores.map((own, config) => {
    const { n, sum, squares } = sumPair(new Array(own.length).fill(0), own);
    const id = idOf(config);
    const counts = { scored: n, results: own.length, errors: own.length - n };
    return { id, label: id, model: id, mean: n === 0 ? null : sum / n, squares, ...counts, evaluators: [] };
  });
  const pairs = scores.flatMap((first, a) =>
    scores.slice(a + 1).map((second, after) => sumPair(first, second, idOf(a), idOf(a + 1 + after))),
  );
  return { configs, pairs: coverPairs({ configs, pairs, repeats: 1 }) };
}

/** Set to, say, 10 for finer figures, which are then printed. */
export const EFFORT = Number(process.env.ASSAY_SIMULATION_EFFORT ?? 1);

export const average = (values: number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
export const covers = ([low, high]: number[], truth: number): number => Number(low <= truth && truth <= high);

export function report(name: string, figures: Record<string, number>): void {
  const percents = Object.entries(figures).map(([key, share]) => `${key} ${(share * 100).toFixed(1)}%`);
  if (EFFORT > 1) console.log(`${name}: ${percents.join(", ")}`);
}

/** The most that a true rate may read as in this many trials: three standard errors above it. */
export function withSimulationError(rate: number, trials: number): number {
  return rate + 3 * Math.sqrt((rate * (1 - rate)) / trials);
}
