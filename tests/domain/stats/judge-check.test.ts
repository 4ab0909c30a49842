import { agreementChange, agreementOf } from "@domain/stats/grading/judge-check.ts";
import { cohenKappa, kappaInterval } from "@domain/stats/grading/kappa.ts";
import { expect, it } from "vitest";
import { seededRandom } from "../../../supabase/functions/_shared/domain/random.ts";
import { hasOutsideData, outsideCsv } from "../../support/outside-data.ts";
import { average, covers, EFFORT, report } from "../../support/simulation.ts";

function cell(user: number, judge: number, count: number, earlier?: number) {
  return { user_passed: user === 1, judge_passed: judge === 1, earlier_passed: earlier === 1, count };
}

it("gives agreement, kappa and the two kinds of disagreement", () => {
  // 70% agree, and 50% would by chance.
  expect(agreementOf([cell(1, 1, 20), cell(1, 0, 5), cell(0, 1, 10), cell(0, 0, 15)])).toMatchObject({
    graded: 50,
    agreed: 35,
    kappa: expect.closeTo(0.4, 12),
    tooStrict: 5,
    tooLenient: 10,
  });
});

it("gives no credit for passing everything, and no kappa when both do", () => {
  expect(agreementOf([cell(1, 1, 90), cell(0, 1, 10)]).kappa).toBeCloseTo(0, 12);
  expect(agreementOf([cell(1, 1, 9)])).toMatchObject({ kappa: null, kappaInterval: [-1, 1] });
  expect(agreementOf([])).toMatchObject({ kappa: null, interval: [0, 1] });
});

it("does not take a few grades that agree for certainty", () => {
  const few = agreementOf([cell(1, 1, 2), cell(0, 0, 2)]);
  expect(few.kappa).toBe(1);
  expect(few.kappaInterval[0]).toBeLessThan(0);
  expect(few.interval[0]).toBeLessThan(0.52);
  expect(agreementOf([cell(1, 1, 100), cell(0, 0, 100)]).kappaInterval[0]).toBeGreaterThan(0.95);
});

it("says that agreement rose or fell only when luck will not do", () => {
  const change = (fixed: number, broken: number) =>
    agreementChange([cell(1, 1, 30, 1), cell(0, 0, fixed, 1), cell(1, 0, broken, 1)]);
  expect(change(6, 0)).toMatchObject({
    finding: "rose",
    p: expect.closeTo(2 / 64),
    before: { agreed: 30 },
    after: { agreed: 36 },
  });
  expect(change(5, 0).finding).toBeNull();
  expect(change(1, 9)).toMatchObject({ finding: "fell", fixed: 1, broken: 9 });
});

it.for([4, 10, 50, 200])("kappa's interval covers the truth on %i grades", (grades) => {
  const random = seededRandom(`kappa ${grades}`);
  const judges = [
    [0.5, 0.5],
    [0.8, 0.8],
    [0.95, 0.95],
    [0.95, 0.5],
  ];
  const coverages = [0.5, 0.8, 0.95].flatMap((good) =>
    judges.map(([passesGood, failsBad]) => {
      const truth = cohenKappa([
        [good * passesGood, good * (1 - passesGood)],
        [(1 - good) * (1 - failsBad), (1 - good) * failsBad],
      ]);
      const trials = Array.from({ length: 300 * EFFORT }, () => {
        const table = [
          [0, 0],
          [0, 0],
        ];
        for (let grade = 0; grade < grades; grade++) {
          const user = Number(random.fraction() >= good);
          table[user][random.fraction() < [passesGood, failsBad][user] ? user : 1 - user]++;
        }
        return covers(kappaInterval(table), truth);
      });
      return average(trials);
    }),
  );
  report(`kappa on ${grades} grades`, { average: average(coverages), least: Math.min(...coverages) });
  expect(average(coverages)).toBeGreaterThanOrEqual(0.93);
});

it.runIf(hasOutsideData)("reproduces kappa for seven judges against LLMBar's human labels", () => {
  const verdicts = outsideCsv("llmbar-judge-agreement/verdicts.csv");
  const references = outsideCsv("llmbar-judge-agreement/published_vs_recomputed.csv");
  // A verdict that could not be read is a class of its own there.
  const classes = ["1", "2", ""];
  expect(references).toHaveLength(35);
  for (const { judge, subset, kappa_vs_human_recomputed } of references) {
    const items = verdicts.filter((item) => item.subset === subset);
    const table = classes.map((human) =>
      classes.map(
        (verdict) =>
          items.filter((item) => item.human === human && item[`${judge}:original`] === verdict).length,
      ),
    );
    expect(cohenKappa(table), `${judge} on ${subset}`).toBeCloseTo(Number(kappa_vs_human_recomputed), 5);
  }
});
