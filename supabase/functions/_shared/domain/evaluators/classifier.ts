import { z } from "zod";

export const confusionMatrixSchema = z.object({
  labels: z.array(z.string()),
  /** Expected label, given label (null when the output is no label), count. Empty cells are left out. */
  cells: z.array(z.tuple([z.number(), z.number().nullable(), z.number()])),
  /** Outputs that failed or have no score yet. They count in no figure. */
  unscored: z.number(),
});
export type ConfusionMatrix = z.infer<typeof confusionMatrixSchema>;

export interface ConfusionCell {
  expected: string;
  given: string | null;
  count: number;
}

export interface LabelMetrics {
  label: string;
  /** How many outputs should have been this label. */
  support: number;
  /** Null for a label that was never given. */
  precision: number | null;
  recall: number;
  f1: number;
}

export interface ClassifierMetrics {
  total: number;
  accuracy: number;
  /** Every label counts the same. One that was never given has a precision of 0 here. */
  macro: { precision: number; recall: number; f1: number };
  labels: LabelMetrics[];
  cells: ConfusionCell[];
  /** The cells off the diagonal, largest first. */
  confusions: ConfusionCell[];
}

function share(part: number, whole: number): number {
  return whole === 0 ? 0 : part / whole;
}

function countIn(cells: ConfusionCell[]): number {
  return cells.reduce((sum, { count }) => sum + count, 0);
}

function labelMetrics(label: string, cells: ConfusionCell[]): LabelMetrics {
  const row = cells.filter(({ expected }) => expected === label);
  const support = countIn(row);
  const right = countIn(row.filter(({ given }) => given === label));
  const claimed = countIn(cells.filter(({ given }) => given === label));
  return {
    label,
    support,
    precision: claimed === 0 ? null : right / claimed,
    recall: share(right, support),
    f1: share(2 * right, support + claimed),
  };
}

export function classifierMetrics(matrix: Pick<ConfusionMatrix, "labels" | "cells">): ClassifierMetrics {
  const cells = matrix.cells.map(([expected, given, count]) => ({
    expected: matrix.labels[expected] ?? "",
    given: given === null ? null : (matrix.labels[given] ?? null),
    count,
  }));
  const labels = matrix.labels.map((label) => labelMetrics(label, cells));
  const confusions = cells
    .filter(({ expected, given }) => expected !== given)
    .sort((a, b) => b.count - a.count);
  const total = countIn(cells);
  const mean = (metric: "precision" | "recall" | "f1"): number =>
    share(
      labels.reduce((sum, label) => sum + (label[metric] ?? 0), 0),
      labels.length,
    );
  return {
    total,
    accuracy: share(total - countIn(confusions), total),
    macro: { precision: mean("precision"), recall: mean("recall"), f1: mean("f1") },
    labels,
    cells,
    confusions,
  };
}
