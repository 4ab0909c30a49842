import { ALPHA } from "@domain/stats/sums.ts";
import { runVerdict } from "@domain/stats/verdict/run-verdict.ts";
import { expect, it } from "vitest";
import { seededRandom } from "../../../supabase/functions/_shared/domain/random.ts";
import {
  average,
  drawScores,
  EFFORT,
  normal,
  report,
  SCENARIOS,
  sumScores,
} from "../../support/simulation.ts";
import { stopEarly } from "../../support/stopped-run.ts";

const times = (count: number, score: number): number[] => new Array(count).fill(score);
const verdictOn = (scores: number[][]) => runVerdict({ ...sumScores(scores), repeats: 1 });
const sentences = (scores: number[][]) => verdictOn(scores).row_findings.map(({ sentence }) => sentence);
const MOSTLY_HIGHER = [...times(17, 0.8), ...times(3, 0.6)];

it("says who is higher on more rows, and names no winner for it", () => {
  expect(verdictOn([times(20, 0.7), MOSTLY_HIGHER])).toMatchObject({
    winner: null,
    comparisons: [{ p_rows: expect.closeTo((2 * (1 + 20 + 190 + 1140)) / 2 ** 20, 10) }],
    row_findings: [
      {
        ahead: "B",
        behind: "A",
        sentence:
          "B scored higher on 17 of 20 rows, which is unlikely to be chance; how much higher is not settled.",
      },
    ],
  });
  expect(sentences([[...times(8, 0.8), ...times(12, 0.7)], times(20, 0.7)])).toEqual([
    expect.stringMatching(/^A scored higher on 8 of 20 rows and lower on none, /),
  ]);
  expect(sentences([times(20, 0.7), [...times(17, 0.75), ...times(3, 0)]])).toEqual([
    expect.stringContaining("its mean is not higher"),
  ]);
});

it("corrects for the number of pairs, and is silent on pass/fail scores and on too few rows in common", () => {
  const six = [times(6, 0.7), times(6, 0.8)];
  expect(sentences(six)).toHaveLength(1);
  expect(sentences([...six, times(6, 0.8)])).toEqual([]);
  expect(sentences([times(20, 0), times(20, 1)])).toEqual([]);
  expect(sentences([times(40, 0.7), [...times(20, 0.8), ...times(20, NaN)]])).toEqual([]);
});

it("lets no failed repeat tip the finding", () => {
  const findings = (errors: number) => {
    const { configs, pairs } = sumScores([times(20, 0.7), MOSTLY_HIGHER]);
    const repeated = configs.map((config, index) => ({ ...config, results: 60, errors: index * errors }));
    return runVerdict({ configs: repeated, pairs, repeats: 3 }).row_findings.length;
  };
  expect([0, 2, 3].map(findings)).toEqual([1, 1, 0]);
});

it("tests no pair whose last row the scores chose", () => {
  expect(runVerdict(stopEarly([times(90, 0.2), times(90, 0.9)]))).toMatchObject({
    winner: "B",
    comparisons: [{ p_rows: null }],
    row_findings: [],
  });
  expect(runVerdict(stopEarly([times(20, 0.7), MOSTLY_HIGHER])).row_findings).toHaveLength(1);
});

it("is rarely made of equals, with repeats or early stopping too", () => {
  const random = seededRandom("equal rows");
  const scenario = (name: string) => SCENARIOS.find((one) => one.name === name);
  const graded = (configs: number, rows: number) =>
    drawScores(scenario("graded, evenly spread"), configs, rows, random);
  const passes = (repeats: number) => average(times(repeats, 0).map(() => Number(random.fraction() < 0.9)));
  const runs = {
    "2 on 20 rows": () => ({ ...sumScores(graded(2, 20)), repeats: 1 }),
    "4 on 30 rows": () => ({ ...sumScores(graded(4, 30)), repeats: 1 }),
    "with ties": () => ({
      ...sumScores(drawScores(scenario("graded, easy and hard rows"), 2, 30, random)),
      repeats: 1,
    }),
    "stopping early": () => stopEarly(graded(3, 60)),
    "3 repeats, some failing": () => {
      const kept = times(100, 0).map(() => (random.fraction() < 0.25 ? 1 : 3));
      const { configs, pairs } = sumScores([kept.map(() => passes(3)), kept.map(passes)]);
      const errors = [0, 300 - 100 * average(kept)];
      return {
        configs: configs.map((one, at) => ({ ...one, results: 300, errors: errors[at] })),
        pairs,
        repeats: 3,
      };
    },
  };
  for (const [name, draw] of Object.entries(runs)) {
    const wrong = average(
      times(2000 * EFFORT, 0).map(() => Number(runVerdict(draw()).row_findings.length > 0)),
    );
    report(`Row statement, ${name}`, { wrong });
    expect(wrong, name).toBeLessThanOrEqual(ALPHA);
  }
});

it("finds a gain of 10 points with a spread of 10 on 20 rows, to which the test of means is blind", () => {
  const random = seededRandom("steady gain");
  const verdicts = times(1000 * EFFORT, 0).map(() =>
    verdictOn([times(20, 0.45), times(20, 0).map(() => 0.55 + 0.1 * normal(random))]),
  );
  const found = average(verdicts.map(({ row_findings }) => Number(row_findings[0]?.ahead === "B")));
  report("A steady gain", {
    found,
    "by means": average(verdicts.map(({ winner }) => Number(winner === "B"))),
  });
  expect(found).toBeGreaterThanOrEqual(0.85);
});
