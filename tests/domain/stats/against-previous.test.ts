import { againstPrevious } from "@domain/stats/baselines/against-previous.ts";
import { ALPHA } from "@domain/stats/sums.ts";
import { expect, test } from "vitest";
import { seededRandom } from "../../../supabase/functions/_shared/domain/random.ts";
import { average, sumPair } from "../../support/simulation.ts";

function contender(number, { errors = 0, ...fields } = {}) {
  const best = { id: `best-${number}`, label: "A", scored: 100 - errors, results: 100, errors };
  const same = {
    rows: 100,
    best_rows: 100,
    configs: 1,
    early_stop: false,
    scoring_key: "k",
    outdated: false,
  };
  return { id: `run-${number}`, number, best, ...same, ...fields };
}

/** Pass or fail scores on `n` shared rows. */
const sums = (losses, wins = 0, n = 100, matched = n) => ({
  n,
  matched,
  wins,
  losses,
  sum: wins - losses,
  squares: wins + losses,
});
const compare = (pair, previous = {}, run = {}) =>
  againstPrevious(contender(2, run), contender(1, previous), pair);

test("a drop, a gain and a change within the noise each get their own words", () => {
  expect(compare(sums(20))).toMatchObject({
    finding: "worse",
    diff: -0.2,
    sentence: expect.stringMatching(
      /^Worse than the previous run \(#1\): a real drop of 20\.0 points \(1\d\.\d to 2\d\.\d\) on the 100 rows that both have\.$/,
    ),
  });
  expect(compare(sums(0, 20))).toMatchObject({ finding: "better", diff: 0.2 });
  expect(compare(sums(5, 2)).sentence).toMatch(/^No clear change .*: −3\.0 points .* Too close to call\.$/);
  expect(compare(sums(3, 0, 4), { rows: 4, best_rows: 4 }).sentence).toMatch(/Too few rows to tell\.$/);
});

test.each([
  ["the evaluators changed", sums(60), { scoring_key: "other" }],
  ["run #1 was scored in a way that has been corrected since", sums(60), { outdated: true }],
  ["the rows changed, and only 79 of 100 are the same", sums(60, 0, 79), {}],
  ["the rows changed, and only 0 of 100 are the same", sums(0, 0, 0), {}],
  ["too many results are errors (30), and 70 of 100 rows", sums(60, 0, 70, 100), { errors: 30 }],
  ["early stopping left them with different rows", sums(12, 0, 12, 100), { early_stop: true, best_rows: 40 }],
])("no drop is called real when %s", (why, pair, previous) => {
  const { finding, sentence } = compare(pair, previous);
  expect(finding).toBe("not_comparable");
  expect(sentence).toContain(`Cannot be compared with the previous run (#1): ${why}`);
});

test("80% of the smaller run's rows are enough, also where early stopping made it the smaller", () => {
  expect(compare(sums(60, 0, 80)).finding).toBe("worse");
  expect(compare(sums(20, 0, 20), { rows: 20, best_rows: 20 }).finding).toBe("worse");
  expect(compare(sums(20, 0, 20, 100), { early_stop: true, best_rows: 20, configs: 2 }).sentence).toContain(
    "a real drop of about 100.0 points",
  );
});

test("a re-run of the failures is no gain, and a real model is not set against the sandbox", () => {
  expect(compare(sums(0, 12, 30), {}, { rows: 30, best_rows: 30 })).toMatchObject({
    finding: "not_comparable",
    sentence: expect.stringContaining("only 30 of that run's 100 rows"),
  });
  expect(compare(sums(0, 12, 30), { rows: 30, best_rows: 30 }).finding).toBe("better");
  const best = { ...contender(1).best, provider: "sandbox" };
  expect(compare(sums(0, 40), { best }).sentence).toContain("the sandbox made up the outputs of one of them");
});

test("the luckiest of many equal configurations does not make the next run a drop", () => {
  expect(compare(sums(7)).finding).toBe("worse");
  expect(compare(sums(7), { configs: 8 })).toMatchObject({
    finding: "unclear",
    p: expect.closeTo(2 / 128, 9),
    p_adjusted: expect.closeTo(1 / 8, 9),
  });

  const random = seededRandom("against previous");
  const draw = () => Array.from({ length: 100 }, () => Number(random.fraction() < 0.5));
  const found = Array.from({ length: 500 }, () => {
    const [best] = Array.from({ length: 16 }, draw).sort((one, other) => average(other) - average(one));
    return compare({ ...sumPair(best, draw()), matched: 100 }, { configs: 16 });
  });
  expect(average(found.map(({ p }) => Number(p < ALPHA)))).toBeGreaterThan(2 * ALPHA);
  expect(average(found.map(({ finding }) => Number(finding === "worse")))).toBeLessThan(ALPHA);
});
