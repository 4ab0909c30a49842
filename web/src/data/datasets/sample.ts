import type { RowValues } from "@domain/prompt.ts";
import type { Row } from "../tables.ts";

export const SAMPLE_FIELDS = "id, dataset_id, variable_values";

export interface Sample {
  id: string;
  dataset_id: string;
  variable_values: RowValues;
}

/** A constraint keeps the values an object of texts. */
export function toSample(row: Pick<Row<"dataset_rows">, keyof Sample>): Sample {
  return { ...row, variable_values: row.variable_values as RowValues };
}
