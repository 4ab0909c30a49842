import { classifierMetrics } from "@domain/evaluators/classifier.ts";
import { expect, test } from "vitest";

const metrics = classifierMetrics({
  labels: ["bug", "praise", "refund"],
  cells: [
    [0, 0, 6],
    [0, 2, 1],
    [0, null, 3],
    [1, 0, 2],
    [2, 2, 4],
  ],
});

test("an output that is no label lowers recall and nobody's precision", () => {
  expect(metrics.labels).toEqual([
    { label: "bug", support: 10, precision: 6 / 8, recall: 6 / 10, f1: 2 / 3 },
    { label: "praise", support: 2, precision: null, recall: 0, f1: 0 },
    { label: "refund", support: 4, precision: 4 / 5, recall: 1, f1: 8 / 9 },
  ]);
  expect([metrics.total, metrics.accuracy]).toEqual([16, 10 / 16]);
});

test("macro averages count a label that was never given as 0", () => {
  expect(metrics.macro).toEqual({
    precision: expect.closeTo(1.55 / 3, 10),
    recall: expect.closeTo(1.6 / 3, 10),
    f1: expect.closeTo(14 / 27, 10),
  });
});

test("confusions come largest first", () => {
  expect(metrics.confusions).toEqual([
    { expected: "bug", given: null, count: 3 },
    { expected: "praise", given: "bug", count: 2 },
    { expected: "bug", given: "refund", count: 1 },
  ]);
});
