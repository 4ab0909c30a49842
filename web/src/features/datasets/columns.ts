import { INPUT_COLUMN } from "@domain/prompt.ts";
import { missingVariables } from "@domain/template.ts";
import { readVariables } from "@domain/variable.ts";
import type { Task } from "@/data/tasks/queries.ts";
import type { SampleField } from "@/ui/sample-fields.tsx";

export interface Column extends SampleField {
  /** A prompt reads it. */
  isNeeded: boolean;
  /** A prompt reads it, and the dataset does not have it. */
  isMissing: boolean;
}

/** The dataset's columns, then those that only the prompts know, each with what the task declares of it. */
export function describeColumns(stored: string[], needed: string[], task: Pick<Task, "variables">): Column[] {
  const declared = new Map(readVariables(task.variables).map((variable) => [variable.name, variable]));
  const unused = missingVariables(stored, needed);
  const missing = missingVariables(needed, stored);
  return [...stored, ...missing].map((name) => {
    const isNeeded = !unused.includes(name);
    return {
      required: isNeeded,
      ...declared.get(name.normalize()),
      name,
      isNeeded,
      isMissing: missing.includes(name),
    };
  });
}

/** What the prompts read comes first. */
export function fieldsFor(columns: Column[]): SampleField[] {
  if (columns.length === 0) return [{ name: INPUT_COLUMN }];
  return columns.toSorted((a, b) => Number(b.isNeeded) - Number(a.isNeeded));
}
