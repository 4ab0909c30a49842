import { expect, test } from "vitest";
import { wilsonInterval } from "../../../supabase/functions/_shared/domain/stats/methods/mean-interval.ts";
import { peopleAgreement } from "../../../supabase/functions/_shared/domain/stats/grading/people-agreement.ts";

const panel = (passes, fails, count, judge_passed = true) => ({ passes, fails, count, judge_passed });

test("two people get Scott's pi, and an interval that counts each output once", () => {
  // They agree on 35 of 50 and pass 55% of all, so chance alone gives 0.505.
  expect(peopleAgreement([panel(2, 0, 20), panel(0, 2, 15, false), panel(1, 1, 15)])).toEqual({
    outputs: 50,
    tied: 15,
    people: { share: 0.7, interval: wilsonInterval(35, 50) },
    judge: { share: 0.85, interval: wilsonInterval(42.5, 50) },
    kappa: expect.closeTo(0.195 / 0.495, 10),
  });
});

test("an output counts the same however many graded it", () => {
  expect(peopleAgreement([panel(10, 0, 1), panel(1, 1, 1)])).toMatchObject({
    outputs: 2,
    people: { share: 0.5 },
  });
});

test("there is no figure without a shared output, and no kappa when every grade is the same", () => {
  expect(peopleAgreement([])).toBeNull();
  expect(peopleAgreement([panel(3, 0, 4, false)])).toMatchObject({
    people: { share: 1 },
    judge: { share: 0 },
    kappa: null,
  });
});
