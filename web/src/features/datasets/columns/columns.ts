import { INPUT_COLUMN } from "@domain/prompts/prompt.ts";
import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { readVariables } from "@domain/prompts/variable.ts";
import type { Task } from "@/data/tasks/queries.ts";
import type { RowField } from "@/ui/editors/row-fields.tsx";

export interface Column extends RowField {
  /** The variables that it fills, as they are written. */
  readers: string[];
  /** A prompt reads it. */
  isNeeded: boolean;
  /** A prompt reads it, and the dataset does not have it. */
  isMissing: boolean;
}

/** The dataset's columns, then those that only the prompts know, each with what the task declares of it. */
export function describeColumns(stored: string[], needed: string[], task: Pick<Task, "variables">): Column[] {
  const declared = readVariables(task.variables);
  const inputs = new Map(inputColumns(needed, stored, declared).map((input) => [input.name, input]));
  return [...new Set([...stored, ...inputs.keys()])].map((name) => ({
    required: inputs.has(name),
    readers: [],
    ...declared.find((variable) => variable.name === name.normalize()),
    ...inputs.get(name),
    name,
    isNeeded: inputs.has(name),
    isMissing: !stored.includes(name),
  }));
}

/** What the prompts read comes first. */
export function fieldsFor(columns: Column[]): RowField[] {
  if (columns.length === 0) return [{ name: INPUT_COLUMN }];
  return columns.toSorted((a, b) => Number(b.isNeeded) - Number(a.isNeeded));
}
