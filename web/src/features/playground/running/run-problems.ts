import {
  hasText,
  INCOMPLETE_PROMPT,
  promptVariables,
  type RowValues,
  variantLabel,
} from "@domain/prompts/prompt.ts";
import { typeProblem } from "@domain/datasets/sample-value.ts";
import { readValues, valueOf } from "@domain/prompts/template.ts";
import { inputColumns } from "@domain/prompts/variable-columns.ts";
import { readVariables } from "@domain/prompts/variable.ts";
import type { Task } from "@/data/tasks/queries.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";

function findValueProblem(task: Task, variants: Variant[], values: RowValues): string | null {
  const variables = promptVariables(
    variants.flatMap(({ messages }) => messages),
    variants.flatMap(({ tools }) => tools),
  );
  const inputs = inputColumns(variables, [], readVariables(task.variables));
  for (const { name, type = "string" } of inputs) {
    const text = valueOf(values, name) ?? "";
    if (text.trim() === "") return `Please provide a value for variable: ${name} or select a dataset.`;
    const problem = typeProblem(type, text);
    if (problem) return `${problem} for variable: ${name}.`;
  }
  const given = Object.fromEntries(inputs.map(({ name }) => [name, valueOf(values, name) ?? ""]));
  return readValues(variables, given).problem ?? null;
}

/** What stops a run before it is requested. The server checks the samples, since only it has them all. */
export function findRunProblem(task: Task, variants: Variant[], values: RowValues): string | null {
  const incomplete = variants.find((variant) => !variant.model || !hasText(variant));
  if (incomplete) {
    return `Instance ${variantLabel(incomplete.position)}: ${INCOMPLETE_PROMPT}`;
  }
  return task.dataset_id === null ? findValueProblem(task, variants, values) : null;
}
