import {
  isBlankMessage,
  promptVariables,
  requiredColumns,
  variantLabel,
  type RowValues,
} from "@domain/prompt.ts";
import type { RunPromptInput } from "@domain/run-prompt.ts";
import { typeProblem } from "@domain/sample-value.ts";
import type { CreateSessionInput } from "@domain/session.ts";
import { valueOf } from "@domain/template.ts";
import { readVariables } from "@domain/variable.ts";
import type { Task } from "@/data/tasks/queries.ts";
import type { Variant } from "@/data/variants/variant.ts";

const API_FORMATS: Record<string, "text" | "json" | "structured"> = {
  text: "text",
  json: "json",
  schema: "structured",
};

/** The dataset columns that these variants read. A variant that is still blank asks for nothing. */
export function columnsNeededBy(variants: Variant[]): string[] {
  const written = variants.filter(({ messages }) => !messages.every(isBlankMessage));
  return [...new Set(written.flatMap(({ messages }) => requiredColumns(messages)))].sort();
}

export function hasVariables(variants: Variant[]): boolean {
  return variants.some(({ messages }) => promptVariables(messages).length > 0);
}

function findValueProblem(task: Task, variants: Variant[], values: RowValues): string | null {
  const declared = readVariables(task.variables);
  for (const name of promptVariables(variants.flatMap(({ messages }) => messages))) {
    const text = valueOf(values, name) ?? "";
    if (text.trim() === "") return `Please provide a value for variable: ${name} or select a dataset.`;
    const problem = typeProblem(declared.find((variable) => variable.name === name)?.type ?? "string", text);
    if (problem) return `${problem} for variable: ${name}.`;
  }
  return null;
}

/** What stops a run before it is requested. The server checks the samples, since only it has them all. */
export function findRunProblem(task: Task, variants: Variant[], values: RowValues): string | null {
  const incomplete = variants.find(({ model, messages }) => !model || messages.every(isBlankMessage));
  if (incomplete) {
    return `Instance ${variantLabel(incomplete.position)}: select a model and provide at least one message.`;
  }
  return task.dataset_id === null ? findValueProblem(task, variants, values) : null;
}

export function toPromptRequest(variant: Variant): RunPromptInput["prompt"] {
  return {
    label: variantLabel(variant.position),
    provider: variant.provider,
    model: variant.model,
    messages: variant.messages,
    parameters: { ...variant.parameters, responseFormat: API_FORMATS[variant.response_format ?? ""] },
    functions: variant.tools,
    // A schema that is kept but turned off must not displace the task's.
    output_schema: variant.response_format === "schema" ? variant.response_schema : undefined,
  };
}

export function toRunRequest(task: Task, variants: Variant[]): CreateSessionInput {
  return {
    task_id: task.id,
    config: { dataset_id: task.dataset_id },
    prompts: variants.map((variant) => ({ ...toPromptRequest(variant), variantId: variant.id })),
  };
}
