import type { ConfusionCell } from "@domain/classifier.ts";

export const NO_LABEL = "Other output";

export function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

export function describeCell({ expected, given }: ConfusionCell): string {
  return `Expected ${expected}, got ${given ?? "another output"}`;
}
