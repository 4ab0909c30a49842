import { decide } from "@domain/stats/verdict/decide.ts";
import { meanInterval } from "@domain/stats/methods/mean-interval.ts";
import { testNonInferiority } from "@domain/stats/baselines/non-inferiority.ts";
import { moreRowsNeeded } from "@domain/stats/methods/rows-needed.ts";
import { ALPHA } from "@domain/stats/sums.ts";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../../supabase/functions/_shared/domain/random.ts";
import {
  average,
  CONFIG_COUNTS,
  covers,
  drawScores,
  EFFORT,
  report,
  ROW_COUNTS,
  type Scenario,
  SCENARIOS,
  sumPair,
  sumScores,
  withSimulationError,
} from "../../support/simulation.ts";

function simulate(scenario: Scenario, configs: number, rows: number) {
  const random = seededRandom(`${scenario.name} ${configs} ${rows}`);
  const trials = (EFFORT * 2400) / (configs === 2 ? 2 : 2 * configs);
  const outcomes = Array.from({ length: trials }, () => {
    const sums = sumScores(drawScores(scenario, configs, rows, random));
    const { winner, comparisons } = decide(sums.configs, sums.pairs);
    return {
      winners: Number(winner !== null),
      findings: Number(comparisons.some(({ significant }) => significant)),
      means: average(sums.configs.map((config) => covers(meanInterval(config), scenario.truth))),
      differences: average(comparisons.map(({ ci }) => covers(ci, 0))),
    };
  });
  const share = (key: string): number => average(outcomes.map((outcome) => outcome[key]));
  const where = `${configs} configurations, ${rows} rows`;
  expect(share("winners"), where).toBeLessThanOrEqual(withSimulationError(ALPHA, trials));
  expect(share("findings"), where).toBeLessThanOrEqual(withSimulationError(ALPHA, trials));
  return { winners: share("winners"), means: share("means"), differences: share("differences") };
}

describe("equally good configurations", () => {
  it.for(SCENARIOS)("$name: a winner is rare, and intervals cover the truth", (scenario) => {
    const cells = CONFIG_COUNTS.flatMap((configs) =>
      ROW_COUNTS.map((rows) => simulate(scenario, configs, rows)),
    );
    const figures = {
      "most winners": Math.max(...cells.map(({ winners }) => winners)),
      means: average(cells.map(({ means }) => means)),
      differences: average(cells.map(({ differences }) => differences)),
    };
    report(scenario.name, figures);
    expect(figures.means).toBeGreaterThanOrEqual(0.93);
    expect(figures.differences).toBeGreaterThanOrEqual(0.93);
  });
});

describe("a configuration that is just over the margin worse", () => {
  const margin = 0.05;
  const worse: Record<string, Scenario["score"]> = {
    "rare total failures": (random, config) => Number(config === 0 || random.fraction() >= margin),
    "noisy pass/fail": (random, config) => Number(random.fraction() < (config === 0 ? 0.8 : 0.8 - margin)),
    "usually ahead, sometimes 0": (random, config) =>
      config === 0 ? 0.9 : Number(random.fraction() < 0.9 - margin),
  };

  it.for(Object.keys(worse))("%s: is rarely called no worse", (name) => {
    const random = seededRandom(name);
    const trials = 400 * EFFORT;
    const shares = [2, 4].flatMap((configs) =>
      [...ROW_COUNTS, 100].map((rows) =>
        average(
          Array.from({ length: trials }, () => {
            const { pairs } = sumScores(
              drawScores({ name, truth: NaN, score: worse[name] }, configs, rows, random),
            );
            return Number(testNonInferiority(pairs, "A", margin, ALPHA).some(({ noWorse }) => noWorse));
          }),
        ),
      ),
    );
    report(name, { "most accepted": Math.max(...shares) });
    expect(Math.max(...shares)).toBeLessThanOrEqual(withSimulationError(ALPHA, trials));
  });
});

it("finds a real gap about four times in five on the rows that it asked for", () => {
  const random = seededRandom("85 against 75");
  const rows =
    100 + (moreRowsNeeded({ n: 100, sum: 10, squares: 100 * (0.85 * 0.25 + 0.15 * 0.75) }, ALPHA) ?? NaN);
  const draw = (rate: number): number[] =>
    Array.from({ length: rows }, () => Number(random.fraction() < rate));
  const contenders = ["A", "B"].map((id) => ({ id, mean: null }));
  const found = average(
    Array.from({ length: 1000 * EFFORT }, () =>
      Number(decide(contenders, [sumPair(draw(0.75), draw(0.85))]).winner === "B"),
    ),
  );
  report(`85% against 75% on ${rows} rows`, { found });
  expect(found).toBeGreaterThan(0.74);
  expect(found).toBeLessThan(0.86);
});
