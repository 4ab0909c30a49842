import { missingVariables } from "@domain/template.ts";
import type { Dataset } from "@/data/datasets/queries.ts";

export interface Column {
  name: string;
  /** A prompt reads it. */
  isNeeded: boolean;
  /** A prompt reads it, and the dataset does not have it. */
  isMissing: boolean;
}

/** The dataset's columns, then those that only the prompts know. */
export function describeColumns(dataset: Dataset, neededColumns: string[]): Column[] {
  const unused = missingVariables(dataset.columns, neededColumns);
  return [
    ...dataset.columns.map((name) => ({ name, isNeeded: !unused.includes(name), isMissing: false })),
    ...missingVariables(neededColumns, dataset.columns).map((name) => ({
      name,
      isNeeded: true,
      isMissing: true,
    })),
  ];
}
