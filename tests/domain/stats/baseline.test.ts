import { againstEarlierBaseline, againstOwnBaseline } from "@domain/stats/baselines/baseline.ts";
import { runVerdict } from "@domain/stats/verdict/run-verdict.ts";
import { STOPPING_ALPHA } from "@domain/stats/stopping/stopping-rule.ts";
import { ALPHA } from "@domain/stats/sums.ts";
import { describe, expect, it } from "vitest";
import { seededRandom } from "../../../supabase/functions/_shared/domain/random.ts";
import {
  average,
  drawScores,
  EFFORT,
  report,
  sumPair,
  sumScores,
  withSimulationError,
} from "../../support/simulation.ts";
import { stopEarly } from "../../support/stopped-run.ts";

const steady = (score: number, rows: number): number[] => new Array(rows).fill(score);
const whole = (scores: number[][]) => ({ ...sumScores(scores), rows: scores[0].length, repeats: 1 });

/** A is the baseline. */
function answer(run, costs: Array<number | null>, margin = 0.05) {
  const summary = {
    ...run,
    configs: run.configs.map((config, index) => ({ ...config, avg_cost: costs[index] })),
  };
  return againstOwnBaseline("A", { summary, margin, alpha: runVerdict(summary).alpha });
}

describe("the cheapest that is no worse", () => {
  const costs = [5, 1, 0.1, null, 2];
  const run = (rows: number) => whole([0.9, 0.89, 0.7, 0.9, 0.9].map((value) => steady(value, rows)));

  it("passes over what is too far behind or has no price", () => {
    expect([0.05, 0.02, 0.25].map((margin) => answer(run(500), costs, margin).cheapest)).toEqual([
      "B",
      "E",
      "C",
    ]);
    expect(answer(run(500), costs, 0.02).sentence).toBe(
      "E is the cheapest that is no more than 2.0 points worse than the baseline. It costs 60% less. " +
        "B costs less still, but it could be 2.3 points worse. More rows would narrow that. " +
        "D is within the margin, but its cost is unknown.",
    );
  });

  it("is the baseline when ten rows merely agree", () => {
    expect(answer(run(10), costs, 0.2).cheapest).toBe("A");
  });

  it("never costs more than the baseline", () => {
    const equals = whole([steady(1, 200), steady(1, 200)]);
    expect(answer(equals, [1, 13])).toMatchObject({
      cheapest: "A",
      sentence:
        "The baseline stays the choice: nothing cheaper is shown to be within 5.0 points of it. " +
        "B is within the margin, but costs 13 times as much.",
    });
    expect(answer(equals, [1, 1]).cheapest).toBe("A");
    expect(answer(equals, [null, 1])).toMatchObject({
      cheapest: null,
      sentence: expect.stringContaining("cost is unknown"),
    });
  });

  it("is never one that fails on half the rows", () => {
    const flaky = steady(1, 400).map((score, row) => (row % 2 ? NaN : score));
    expect(answer(whole([steady(1, 400), flaky]), [5, 1])).toMatchObject({
      cheapest: null,
      comparisons: [{ low_coverage: true, no_worse: false }],
      warnings: [expect.stringMatching(/^Too few rows in common: B and the baseline .* 200 of 400 rows/)],
    });
    expect(answer(whole([steady(1, 400), flaky, steady(1, 400)]), [5, 1, 2]).cheapest).toBe("C");
  });

  it("is never one that fails on half its repeats, though most rows have a score", () => {
    const run = whole([steady(1, 400), steady(1, 400)]);
    const configs = run.configs.map((config, index) => ({ ...config, results: 2000, errors: 1000 * index }));
    expect(answer({ ...run, configs, repeats: 5 }, [5, 1])).toMatchObject({
      cheapest: null,
      warnings: [expect.stringContaining("1,000 of the 2,000 results of B are errors")],
    });
  });

  it("needs 80% of the smaller of two runs", () => {
    const against = (shared: number, rows: number) => {
      const [baseline, own] = whole([steady(1, rows), steady(1, 500)]).configs;
      const summary = { configs: [{ ...own, avg_cost: 1 }], rows: 500 };
      const earlier = {
        config: { ...baseline, avg_cost: 2 },
        rows,
        outdated_sessions: [],
        pairs: [sumPair(steady(1, shared), steady(1, shared))],
      };
      return againstEarlierBaseline(earlier, { summary, margin: 0.05, alpha: ALPHA }).cheapest;
    };
    expect([against(160, 200), against(159, 200), against(400, 900), against(399, 900)]).toEqual([
      "B",
      null,
      "B",
      null,
    ]);
  });
});

describe("stopping early against a baseline", () => {
  const goal = { baseline: 0, margin: 0.05 };
  const costs = [0.88, 0.07, 0.03, 1.08];
  const random = seededRandom("four models");
  const shuffles = Array.from({ length: 100 }, () => {
    const rows = random.shuffle(Array.from({ length: 200 }, (_, row) => row));
    return [160, 160, 100, 200].map((right) => rows.map((row) => Number(row < right)));
  });

  it("keeps a cheap equal although another is better, and names it", () => {
    for (const scores of shuffles) {
      const run = stopEarly(scores, goal);
      expect(run.drops).toMatchObject([{ config: 2, beaten_by: 0 }]);
      expect(answer(run, costs).cheapest).toBe("B");
    }
  });

  it("does not recommend the dearest when the run sought the best, and says what it left open", () => {
    for (const scores of shuffles) {
      expect(answer(stopEarly(scores), costs)).toMatchObject({
        cheapest: "A",
        sentence: expect.stringContaining("B costs less, but early stopping ended its comparison"),
      });
    }
  });

  it("ends when nothing but the baseline is left", () => {
    const run = stopEarly([steady(1, 200), steady(0, 200), steady(0.2, 200)], goal);
    expect(run.calls).toBeLessThan(60);
    expect([runVerdict(run).winner, answer(run, costs).cheapest]).toEqual(["A", "A"]);
  });

  const { margin } = goal;
  const atTheMargin = {
    "rare total failures": (random, config) => Number(config === 0 || random.fraction() >= margin),
    "noisy pass/fail": (random, config) => Number(random.fraction() < (config === 0 ? 0.8 : 0.8 - margin)),
    "usually ahead, sometimes 0": (random, config) =>
      config === 0 ? 0.9 : Number(random.fraction() < 0.9 - margin),
  };

  // Exactly at the margin, both mistakes are at their likeliest.
  it.for(Object.keys(atTheMargin))(
    "%s: one at the margin is rarely recommended, and rarely dropped",
    (name) => {
      const random = seededRandom(`stopping ${name}`);
      const trials = 300 * EFFORT;
      const cells = [2, 4].flatMap((configs) =>
        [10, 50, 200, 500].map((rows) => {
          const runs = Array.from({ length: trials }, () =>
            stopEarly(
              drawScores({ name, truth: NaN, score: atTheMargin[name] }, configs, rows, random),
              goal,
            ),
          );
          return {
            recommended: average(runs.map((run) => Number(answer(run, [4, 3, 2, 1]).cheapest !== "A"))),
            dropped: average(runs.map(({ drops }) => Number(drops.length > 0))),
          };
        }),
      );
      const most = (key: string): number => Math.max(...cells.map((cell) => cell[key]));
      report(name, { "most recommended": most("recommended"), "most dropped": most("dropped") });
      expect(most("recommended")).toBeLessThanOrEqual(ALPHA);
      expect(most("dropped")).toBeLessThanOrEqual(withSimulationError(STOPPING_ALPHA, trials));
    },
  );
});
