import { signTestP, tCritical, tTwoSidedP } from "@domain/stats/methods/distributions.ts";
import { frontier } from "@domain/stats/verdict/frontier.ts";
import { holm } from "@domain/stats/methods/holm.ts";
import { meanInterval, wilsonInterval } from "@domain/stats/methods/mean-interval.ts";
import { pairedTest } from "@domain/stats/methods/paired.ts";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { sumPair, sumScores } from "../../support/simulation.ts";
import { SEEDED } from "../property.ts";

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));
const steady = (score: number, rows: number): number[] => new Array(rows).fill(score);
const intervalOf = (scores: number[]) => meanInterval(sumScores([scores]).configs[0]);

const score = fc.oneof(
  fc.constantFrom(0, 1),
  fc.nat(100).map((points) => points / 100),
);
const scores = fc.array(score, { minLength: 1, maxLength: 200, size: "max" });

function signTestByCounting(wins: number, losses: number): number {
  const n = BigInt(wins + losses);
  let [ways, tail] = [1n, 0n];
  for (let k = 0n; k <= Math.min(wins, losses); k++) {
    tail += ways;
    ways = (ways * (n - k)) / (k + 1n);
  }
  return Math.min(1, Number((2n * tail * 10n ** 150n) >> n) / 1e150);
}

describe("distributions", () => {
  it.for([
    [0, 0],
    [6, 0],
    [3, 4],
    [1, 9],
    [209, 152],
    [499, 43],
    [20_100, 19_900],
    [20_002, 20_000],
  ])("the sign test of %i against %i is what counting gives", ([wins, losses]) =>
    expect(signTestP(wins, losses) / signTestByCounting(wins, losses)).toBeCloseTo(1, 5),
  );

  it.for([
    [0.025, 1, 12.7062],
    [0.025, 5, 2.5706],
    [0.005, 30, 2.75],
    [0.025, 100_000, 1.96],
  ])("t at a tail of %d with %i degrees is the tables' %d", ([tail, degrees, t]) => {
    expect(tCritical(tail, degrees)).toBeCloseTo(t, 3);
    expect(tTwoSidedP(t, degrees)).toBeCloseTo(2 * tail, 4);
  });
});

describe("the interval of a mean", () => {
  it("is Wilson's for pass/fail", () => {
    expect(wilsonInterval(81, 263)).toEqual(near([0.2553, 0.3662]));
    expect(intervalOf(steady(0, 20))).toEqual(near([0, 0.1611]));
    expect(intervalOf([...steady(1, 8), 0, 0])).toEqual(near([0.4902, 0.9433]));
  });

  it("is a t interval of the scores, a 0 and a 1 for graded scores", () => {
    // Six values with the mean 0.5 and the variance 0.1.
    expect(intervalOf(steady(0.5, 4))).toEqual(near([0.5 - 0.33186, 0.5 + 0.33186]));
  });

  it("is the whole scale with no rows", () => expect(intervalOf([])).toEqual([0, 1]));

  it("holds the mean, stays on the scale and is never a point", () => {
    fc.assert(
      fc.property(scores, (own) => {
        const [config] = sumScores([own]).configs;
        const [low, high] = meanInterval(config);
        expect([0, low, config.mean, high, 1].toSorted((a, b) => a - b)).toEqual([
          0,
          low,
          config.mean,
          high,
          1,
        ]);
        expect(high - low).toBeGreaterThan(1 / (own.length + 2));
      }),
      SEEDED,
    );
  });
});

describe("a paired test", () => {
  it.for([0, 0.9, 1])("does not take four identical scores of %d for certainty", (value) => {
    const [low, high] = intervalOf(steady(value, 4));
    expect(high - low).toBeGreaterThan(0.4);
    const { p, ci } = pairedTest(sumPair(steady(value, 4), steady(value, 4)));
    expect(p).toBe(1);
    expect(ci).toEqual(near([-0.6637, 0.6637]));
  });

  it("needs many rows to believe a small steady gap", () => {
    expect(pairedTest(sumPair(steady(0.8, 10), steady(0.9, 10))).p).toBeGreaterThan(0.4);
    expect(pairedTest(sumPair(steady(0.8, 40), steady(0.9, 40)))).toMatchObject({
      method: "padded_t",
      p: expect.closeTo(0.0194, 3),
    });
  });

  it.for([0.3, 0.1, 0.05, 0.02])(
    "errs under 5 times in 100, exactly, when one side fails at a rate of %d",
    (rate) => {
      for (let n = 10; n <= 500; n += 10) {
        let [chance, falseWinners] = [(1 - rate) ** n, 0];
        for (let losses = 0; losses <= n; losses++) {
          const wins = n - losses;
          const [sum, squares] = [
            wins * rate - losses * (1 - rate),
            wins * rate ** 2 + losses * (1 - rate) ** 2,
          ];
          if (chance > 1e-9 && pairedTest({ n, sum, squares, wins, losses }).p < 0.05) falseWinners += chance;
          chance *= (wins / (losses + 1)) * (rate / (1 - rate));
        }
        expect(falseWinners, `${n} rows`).toBeLessThan(0.05);
      }
    },
  );

  it("has an interval that agrees with the exact p for every small table", () => {
    const disagreeing = [];
    for (const ties of [0, 1, 5, 30, 1000])
      for (let wins = 0; wins <= 70; wins++)
        for (let losses = 0; losses <= 70; losses++) {
          const sums = { n: wins + losses + ties, sum: wins - losses, squares: wins + losses, wins, losses };
          const { ci, p } = pairedTest(sums);
          if ((ci[0] > 0 || ci[1] < 0) !== p < 0.05) disagreeing.push(sums);
        }
    expect(disagreeing).toEqual([]);
  });

  it("agrees with its interval, holds the difference and is symmetric", () => {
    fc.assert(
      fc.property(scores, scores, (a, b) => {
        const { diff, ci, p } = pairedTest(sumPair(a, b));
        expect(ci[0] > 0 || ci[1] < 0).toBe(p < 0.05);
        expect(ci[0] <= diff && diff <= ci[1]).toBe(true);
        expect(pairedTest(sumPair(b, a))).toMatchObject({
          p: expect.closeTo(p, 9),
          ci: near([-ci[1], -ci[0]]),
        });
      }),
      SEEDED,
    );
  });
});

it("corrects by Holm's steps, in the order given", () => {
  expect(holm([0.04, 0.01, 0.03, 0.005, 0.9])).toEqual(near([0.09, 0.04, 0.09, 0.025, 0.9]));
  expect(holm([0.6, 0.7])).toEqual([1, 1]);
});

it("keeps on the frontier exactly what nothing beats", () => {
  const points = [
    [0.9, 5],
    [0.5, 1],
    [0.5, 2],
    [0.7, 3],
    [0.6, 3],
    [0.8, 6],
    [0.7, 3],
  ];
  const kept = frontier(points.map(([quality, expense], index) => ({ quality, expense, index })));
  expect(kept.map(({ index }) => index)).toEqual([1, 3, 6, 0]);
});
