import type { ConfusionCell } from "@domain/evaluators/classifier.ts";

export const NO_LABEL = "Other output";

export function describeCell({ expected, given }: ConfusionCell): string {
  return `Expected ${expected}, got ${given ?? "another output"}`;
}
