import { formatPoints } from "@domain/format.ts";
import { bestConfig } from "@domain/runs/run-summary.ts";
import { decide } from "@domain/stats/verdict/decide.ts";
import { verdictSentence } from "@domain/stats/verdict/sentence.ts";
import { expect, it } from "vitest";
import { sumScores } from "../../support/simulation.ts";

/** Pairs of a count and a score, laid end to end. */
const runs = (...parts: number[][]): number[] =>
  parts.flatMap(([count, score]) => new Array(count).fill(score));

function verdictOn(scores: number[][], alpha?: number) {
  const { configs, pairs } = sumScores(scores);
  const decision = decide(configs, pairs, alpha);
  return [decision.winner, verdictSentence(decision, configs)];
}

const BEHIND = runs([152, 1], [209, 0], [958, 1]);
const AHEAD = runs([152, 0], [209, 1], [958, 1]);

it("names a winner with its lead, whichever comes first", () => {
  expect(verdictOn([BEHIND, AHEAD])).toEqual(["B", "B beats A by 4.3 points (1.5 to 7.1)."]);
  expect(verdictOn([AHEAD, runs([1319, 0]), BEHIND])).toEqual([
    "A",
    "A beats C by 4.3 points (1.5 to 7.1), and beats every other configuration too.",
  ]);
});

it("names none at a stricter alpha", () => {
  expect(verdictOn([BEHIND, AHEAD], 0.001)).toEqual([null, expect.stringContaining("Too close to call")]);
});

it("says how many rows would settle a gap", () => {
  expect(verdictOn([runs([5, 1], [10, 0], [85, 1]), runs([5, 0], [95, 1])])).toEqual([
    null,
    "Too close to call: B leads A by 5.0 points (−3.1 to 12.9), and about 390 more rows would settle a gap of this size.",
  ]);
  expect(verdictOn([runs([500, 1], [501, 0]), runs([500, 0], [501, 1])])[1]).toContain(
    "no dataset is large enough",
  );
});

it("names no winner that beats only some", () => {
  expect(verdictOn([runs([50, 0]), runs([50, 1]), runs([49, 1], [1, 0])])).toEqual([
    null,
    expect.stringContaining("Too close to call: B leads C by 2.0 points"),
  ]);
});

it("compares only the rows that both have", () => {
  expect(
    verdictOn([
      [0.9, 0.9, NaN, NaN],
      [0.9, 0.9, 0.3, 0.3],
    ]),
  ).toEqual([null, expect.stringContaining("A and B tie on the 2 rows that both have")]);
  // A has the higher mean only because it failed on the hard rows.
  expect(verdictOn([runs([96, 0.8], [24, NaN]), runs([96, 0.9], [24, 0.1])])[0]).toBe("B");
});

it("names no winner on under 80% of the rows, and says that first", () => {
  expect(verdictOn([runs([100, 0]), runs([79, 1], [21, NaN])])).toEqual([
    null,
    "Too few rows in common: A and B both have a score on 79 of 100 rows. 21 of the 100 results of B are errors. " +
      "B leads by 100.0 points on the 79 rows that both have, but no winner is named.",
  ]);
  expect(verdictOn([runs([100, 0]), runs([80, 1], [20, NaN])])[0]).toBe("B");
  // Each has 85% of the rows, but not the same ones.
  expect(verdictOn([runs([15, NaN], [85, 0]), runs([85, 1], [15, NaN])])[0]).toBeNull();
});

it("does not call a large gap close, nor a tie on a few rows", () => {
  expect(verdictOn([runs([2, 0], [9, 1], [9, 1]), runs([2, 1], [9, 0], [9, 1])])).toEqual([
    null,
    "Too few rows to tell: A leads B by 35.0 points (0.0 to 63.6), and about 19 more rows would settle a gap of this size.",
  ]);
  expect(verdictOn([runs([5, 1]), runs([5, 1])])[1]).toMatch(/^Too few rows to tell: A and B tie/);
  expect(verdictOn([runs([60, 1]), runs([60, 1])])[1]).toMatch(/^Too close to call: A and B tie/);
});

it("says why there is nothing to decide", () => {
  expect(verdictOn([[], []])).toEqual([null, "No row has a score yet."]);
  expect(verdictOn([runs([50, 1]), runs([50, 0]), []])).toEqual([
    null,
    "No winner: A and C have no scored row in common.",
  ]);
  expect(verdictOn([runs([8, 1], [2, 0])])).toEqual([null, "A scores 80.0% (49.0 to 94.3%) on 10 rows."]);
});

it("never rounds a bound to zero", () => {
  expect([0, 0.0002, -0.00031, 0.0432].map(formatPoints)).toEqual(["0.0", "0.02", "−0.03", "4.3"]);
  expect([0.9998, 1 - 1e-16, 1, -1].map(formatPoints)).toEqual(["99.9", "100.0", "100.0", "−100.0"]);
});

it("selects, of two equal means, the one without errors", () => {
  expect(bestConfig(sumScores([runs([5, 1], [5, NaN]), runs([10, 1]), runs([10, 1])]).configs).id).toBe("B");
});
