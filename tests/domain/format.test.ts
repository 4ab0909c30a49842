import fc from "fast-check";
import { expect, test } from "vitest";
import {
  formatDollars,
  formatEstimate,
  formatLatency,
  relativeTime,
  scoreTone,
} from "../../supabase/functions/_shared/domain/format.ts";
import { SEEDED } from "./property.ts";

test("an expected cost is given in whole cents, unless it is small", () => {
  expect([1234.3065, 0.616, 0.0138, null].map(formatEstimate)).toEqual([
    "$1,234.31",
    "$0.62",
    "$0.0138",
    "unknown",
  ]);
});

test.each([
  [null, "unknown"],
  [0, "$0.00"],
  [0.002, "$0.002"],
  [5, "$5.00"],
  [0.012, "$0.012"],
  [0.01234567, "$0.0123"],
  [0.0001, "$0.0001"],
  [0.000149, "$0.00015"],
  [0.0000034, "$0.0000034"],
  [1234.5, "$1,234.50"],
  [1e-15, "<$0.000000000001"],
])("a cost of %s reads %s", (dollars, text) => {
  expect(formatDollars(dollars)).toBe(text);
});

test("a positive cost never reads 0, and is within 5% of the truth", () => {
  const costs = fc.double({ min: 1e-10, max: 1e4, noNaN: true });
  const property = fc.property(costs, (dollars) => {
    const shown = Number(formatDollars(dollars).replace(/[$,]/g, ""));
    expect(Math.abs(shown / dollars - 1)).toBeLessThanOrEqual(0.05);
  });
  fc.assert(property, SEEDED);
});

test("latency is in whole milliseconds", () => {
  expect([0, 12.4, 1499.5].map(formatLatency)).toEqual(["0 ms", "12 ms", "1500 ms"]);
});

test.each([
  [1, "good"],
  [0.8, "good"],
  [0.7 + 0.1, "good"],
  [0.79, "fair"],
  [0.6, "fair"],
  [0.59, "poor"],
  [0, "poor"],
])("a score of %d is %s", (score, tone) => {
  expect(scoreTone(score)).toBe(tone);
});

const HOUR = 60;
const DAY = 24 * HOUR;

test.each([
  [-5, "Just now"],
  [0.99, "Just now"],
  [1, "1 minute ago"],
  [59, "59 minutes ago"],
  [HOUR, "1 hour ago"],
  [DAY - 1, "23 hours ago"],
  [DAY, "Yesterday"],
  [2 * DAY, "2 days ago"],
  [7 * DAY - 1, "6 days ago"],
  [7 * DAY, "Jun 13, 2024"],
])("%d minutes back reads %s", (minutes, label) => {
  const now = new Date(2024, 5, 20, 12);
  expect(relativeTime(new Date(now.getTime() - minutes * 60_000), now)).toBe(label);
});
