import { decideStopped, stoppedSentence } from "@domain/stats/stopping/decide-stopped.ts";
import { decide } from "@domain/stats/verdict/decide.ts";
import { withSavings } from "@domain/stats/stopping/early-stop.ts";
import { meanInterval } from "@domain/stats/methods/mean-interval.ts";
import { FINAL_ALPHA, look, STOPPING_ALPHA } from "@domain/stats/stopping/stopping-rule.ts";
import { ALPHA } from "@domain/stats/sums.ts";
import { expect, it } from "vitest";
import { seededRandom } from "../../../supabase/functions/_shared/domain/random.ts";
import { hasOutsideData, outsideCsv } from "../../support/outside-data.ts";
import {
  average,
  CONFIG_COUNTS,
  covers,
  drawScores,
  EFFORT,
  report,
  ROW_COUNTS,
  SCENARIOS,
  sumScores,
  withSimulationError,
} from "../../support/simulation.ts";
import { firstLook, stopEarly } from "../../support/stopped-run.ts";

const times = (count: number, score: number): number[] => new Array(count).fill(score);

function runStopped(scores: number[][], rescored = false) {
  const { configs, pairs, early_stop, drops, calls } = stopEarly(scores);
  const stops = { ...early_stop, rescored };
  const decision = decideStopped(configs, pairs, stops);
  return { ...decision, drops, configs, calls, sentence: stoppedSentence(decision, configs, stops) };
}

it("drops a configuration when the bets against it have grown a hundredfold, and names the last one left", () => {
  // The mean of (1 + stake) to the 9th power is 102, and to the 8th, 55.
  expect(runStopped([times(50, 0), times(50, 1)])).toMatchObject({
    drops: [{ config: 0, beaten_by: 1, at_row: 9 }],
    winner: "B",
    comparisons: [{ method: "early_stop", significant: true, p_adjusted: STOPPING_ALPHA }],
    sentence: "B beats A by about 100.0 points. That was clear after 9 rows.",
  });
});

it("finds the same however the looks divide the rows", () => {
  const random = seededRandom("looks");
  const whole = firstLook(
    [0.3, 0.6, 0.8].map((rate) => times(400, rate).map(() => Number(random.fraction() < rate))),
  );
  const drops = [];
  let evidence = null;
  for (let from = 0; from < 400; from += 7) {
    const running = whole.running.map((_, config) => !drops.some((drop) => drop.config === config));
    const found = look({ from, evidence, running, rows: whole.rows.slice(from, from + 7) });
    drops.push(...found.drops);
    evidence = found.evidence;
  }
  expect(drops.map(({ config }) => config)).toEqual([0, 1]);
  expect({ evidence, drops }).toEqual(look(whole));
});

it("rests no drop on what a failed call would have scored", () => {
  const alternate = (even: number, odd: number) => times(500, 0).map((_, row) => (row % 2 ? odd : even));
  expect(runStopped([times(500, 1), times(500, NaN)]).drops).toEqual([]);
  // The first fails on just the rows where the second is ahead.
  expect(runStopped([alternate(1, NaN), alternate(0, 1)]).drops).toEqual([]);
});

it("tests those that are left at the rest of alpha, corrected for every pair that began", () => {
  const lead = (rows: number) => [[...times(rows, 0), ...times(60, 1)], times(60 + rows, 1)];
  expect(STOPPING_ALPHA + FINAL_ALPHA).toBeCloseTo(ALPHA, 12);
  const { configs, pairs } = sumScores(lead(6));
  expect(decide(configs, pairs).winner).toBe("B");
  expect(runStopped(lead(6)).winner).toBeNull();
  expect(runStopped(lead(7)).winner).toBe("B");
  expect(runStopped([...lead(7), times(67, 0)]).winner).toBeNull();
  expect(runStopped([...lead(8), times(68, 0)])).toMatchObject({
    winner: "B",
    sentence: expect.stringMatching(/^B beats A by 11.8 points \(.*C fell clearly behind and was dropped.$/),
  });
});

it("counts no drop as a defeat once the evaluators have changed", () => {
  for (const scores of [
    [times(50, 0), times(50, 1)],
    [times(50, 0), times(50, 1), times(50, 1)],
  ]) {
    const { winner, comparisons, sentence } = runStopped(scores, true);
    expect(winner).toBeNull();
    expect(comparisons.filter(({ significant }) => significant)).toEqual([]);
    expect(sentence).toContain("under other evaluators");
  }
});

it("prices the calls that were not made, judging included, unless a price is unknown", () => {
  const record = { rows: 100, repeats: 2, rescored: false, stopped: [{ id: "A", rows_run: 20 }] };
  const config = {
    id: "A",
    results: 40,
    avg_cost: 0.5,
    current_judge_cost: 10,
    evaluators: [{ type: "judge" }, { type: "exact" }],
  };
  expect(withSavings(record, [config])).toMatchObject({ calls_saved: 320, money_saved: 120 });
  expect(withSavings(record, [{ ...config, current_judge_cost: null }]).money_saved).toBeNull();
});

function simulate(scenario, configs: number, rows: number) {
  const random = seededRandom(`stopping ${scenario.name} ${configs} ${rows}`);
  const trials = (EFFORT * 600) / configs;
  const runs = Array.from({ length: trials }, () => runStopped(drawScores(scenario, configs, rows, random)));
  const figures = {
    winners: average(runs.map(({ winner }) => Number(winner !== null))),
    drops: average(runs.map(({ drops }) => Number(drops.length > 0))),
    means: average(
      runs.flatMap((run) => run.configs.map((config) => covers(meanInterval(config), scenario.truth))),
    ),
    differences: average(runs.flatMap(({ comparisons }) => comparisons.map(({ ci }) => covers(ci, 0)))),
  };
  const where = `${configs} configurations, ${rows} rows`;
  expect(figures.winners, where).toBeLessThanOrEqual(withSimulationError(ALPHA, trials));
  expect(figures.drops, where).toBeLessThanOrEqual(withSimulationError(STOPPING_ALPHA, trials));
  return figures;
}

it.for(SCENARIOS)(
  "$name: of equals, a drop or a winner is rare, and intervals cover the truth",
  (scenario) => {
    const cells = CONFIG_COUNTS.flatMap((configs) =>
      ROW_COUNTS.map((rows) => simulate(scenario, configs, rows)),
    );
    const figures = {
      "most winners": Math.max(...cells.map(({ winners }) => winners)),
      "most drops": Math.max(...cells.map(({ drops }) => drops)),
      means: average(cells.map(({ means }) => means)),
      differences: average(cells.map(({ differences }) => differences)),
    };
    report(`${scenario.name}, stopping early`, figures);
    expect(figures.means).toBeGreaterThanOrEqual(0.93);
    expect(figures.differences).toBeGreaterThanOrEqual(0.93);
  },
);

it.runIf(hasOutsideData)("finds the best of four models on GSM8K with a small share of the calls", () => {
  const items = outsideCsv("gsm8k-model-scores/scores.csv");
  const models = ["6b_finetuning", "6b_verification", "175b_finetuning", "175b_verification"];
  const random = seededRandom("GSM8K");
  const runs = Array.from({ length: 200 }, () => {
    const shuffled = random.shuffle(items);
    return runStopped(models.map((model) => shuffled.map((item) => Number(item[model]))));
  });
  const figures = {
    best: average(runs.map(({ winner }) => Number(winner === "D"))),
    calls: average(runs.map(({ calls }) => calls / (models.length * items.length))),
  };
  report("GSM8K", figures);
  expect(figures.best).toBeGreaterThanOrEqual(0.99);
  expect(figures.calls).toBeLessThanOrEqual(0.12);
});
