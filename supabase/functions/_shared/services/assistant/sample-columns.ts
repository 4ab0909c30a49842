import { z } from "zod";
import type { Kpi } from "../../domain/evaluator.ts";
import type { Variable } from "../../domain/variable.ts";

export type SampleVariable = Pick<Variable, "name"> & Partial<Pick<Variable, "description" | "type">>;
export type Reference = Pick<Kpi, "type" | "expected_column">;

/** A cell as the model writes it. Strict schemas have no open objects, so an object is a list of pairs. */
const pairs = z.array(
  z.object({ key: z.string(), value: z.union([z.string(), z.number(), z.boolean(), z.null()]) }),
);
const CELLS = {
  string: z.string(),
  number: z.number(),
  boolean: z.boolean(),
  array: z.array(z.string()),
  object: pairs,
};
type CellType = keyof typeof CELLS;

export interface SampleColumn {
  name: string;
  type: CellType;
  description: string;
  isInput: boolean;
}

const EXPECTED: Partial<Record<Kpi["type"], [CellType, string]>> = {
  exact: ["string", "The right answer, letter for letter as the prompt says to write it, and nothing else."],
  contains: ["string", "A short text that every right answer contains."],
  number: ["number", "The right answer."],
  json_fields: [
    "object",
    "The top-level fields of the right answer that have only one right value. Leave out free text.",
  ],
};

/** The variables, and then the columns that evaluators compare with, so that an answer is written after its question. */
export function sampleColumns(variables: SampleVariable[], evaluators: Reference[]): SampleColumn[] {
  const columns = variables.map(({ name, type = "string", description = "" }) => ({
    name,
    type,
    description,
    isInput: true,
  }));
  // A check is particular about the form of its column; a judge takes any.
  const checksFirst = evaluators.toSorted((a, b) => Number(a.type === "judge") - Number(b.type === "judge"));
  for (const { type: evaluator, expected_column: name } of checksFirst) {
    if (!name || columns.some((column) => column.name === name)) continue;
    const [type, description] = EXPECTED[evaluator] ?? ["string", "An ideal answer."];
    columns.push({ name, type, description, isInput: false });
  }
  return columns;
}

export function rowShape(columns: SampleColumn[]): z.ZodType<Record<string, unknown>> {
  const cells = columns.map(
    ({ name, type, description }) =>
      [name, description ? CELLS[type].describe(description) : CELLS[type]] as const,
  );
  return z.object(Object.fromEntries(cells));
}

/** Samples hold text. An object with no fields counts as blank. */
export function cellText({ type }: SampleColumn, cell: unknown): string {
  if (typeof cell === "string") return cell;
  if (type !== "object") return JSON.stringify(cell);
  const entries = pairs.parse(cell).map(({ key, value }) => [key, value] as const);
  return entries.length > 0 ? JSON.stringify(Object.fromEntries(entries)) : "";
}
