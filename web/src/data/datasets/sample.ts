import type { RowValues } from "@domain/prompts/prompt.ts";
import type { Row } from "../tables.ts";

export interface Sample extends Pick<Row<"dataset_rows">, "id" | "dataset_id" | "generated" | "created_at"> {
  /** Its place in the dataset, from 1. */
  number: number;
  variable_values: RowValues;
}
