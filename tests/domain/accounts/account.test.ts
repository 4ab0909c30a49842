import { expect, test } from "vitest";
import {
  formatLimit,
  percentUsed,
  toCredits,
} from "../../../supabase/functions/_shared/contract/accounts/account.ts";

test("every whole number of cents is that many credits", () => {
  const cents = [...Array(10_001).keys()];
  expect(cents.map((cent) => toCredits(cent / 100))).toEqual(cents);
});

test.each([
  [5, "$5.00"],
  [4.999, "$4.99"],
  [0.29, "$0.29"],
  [0.002, "$0.002"],
  [0, "$0.00"],
])("a limit of %d reads %s", (dollars, text) => {
  expect(formatLimit(dollars)).toBe(text);
});

test.each([
  [0, 5, 0],
  [1.25, 5, 25],
  [4.999, 5, 99],
  [7, 5, 100],
  [0, 0, 100],
])("%d of %d is %d percent", (spent, limit, percent) => {
  expect(percentUsed(spent, limit)).toBe(percent);
});
