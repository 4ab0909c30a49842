import { expect, test } from "vitest";
import { playwrightCounts, totalCounts, vitestCounts } from "../../scripts/lib/test-counts.mjs";

const green = { ok: true, passed: 5, failed: 0, skipped: 0 };

test("a Vitest file that fails with no failed test counts as a failure", () => {
  const testResults = [
    { status: "failed", assertionResults: [{ status: "failed" }, { status: "passed" }] },
    { status: "failed", assertionResults: [] },
    { status: "passed", assertionResults: [{ status: "passed" }] },
  ];
  const report = { numPassedTests: 2, numFailedTests: 1, numPendingTests: 0, numTodoTests: 0, testResults };
  expect(vitestCounts(report)).toEqual({ passed: 2, failed: 2, skipped: 0 });
});

test("flaky Playwright tests and errors outside a test count as failures", () => {
  const report = { stats: { expected: 4, unexpected: 1, flaky: 1, skipped: 2 }, errors: [{}] };
  expect(playwrightCounts(report)).toEqual({ passed: 4, failed: 3, skipped: 2 });
});

test.each([
  ["passed", green, { passed: 10, failed: 0 }],
  ["had failures", { ...green, ok: false, failed: 3 }, { passed: 10, failed: 3 }],
  ["ended badly with every test passing", { ...green, ok: false }, { passed: 10, failed: 1 }],
  ["left no report", { ok: true, ...vitestCounts(null) }, { passed: 5, failed: 1 }],
])("the total when the second runner %s", (_name, run, expected) => {
  expect(totalCounts([green, run])).toMatchObject(expected);
});
