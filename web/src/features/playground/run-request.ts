import {
  INPUT_COLUMN,
  isBlankMessage,
  promptVariables,
  requiredColumns,
  variantLabel,
} from "@domain/prompt.ts";
import type { CreateSessionInput } from "@domain/session.ts";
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

/** What stops a run before it is requested. The server checks the samples, since only it has them all. */
export function findRunProblem(task: Task, variants: Variant[]): string | null {
  const incomplete = variants.find(({ model, messages }) => !model || messages.every(isBlankMessage));
  if (incomplete) {
    return `Instance ${variantLabel(incomplete.position)}: select a model and provide at least one message.`;
  }
  if (task.dataset_id !== null) return null;
  return `Please provide a value for variable: ${columnsNeededBy(variants)[0] ?? INPUT_COLUMN} or select a dataset.`;
}

export function toRunRequest(task: Task, variants: Variant[]): CreateSessionInput {
  return {
    task_id: task.id,
    config: { dataset_id: task.dataset_id },
    prompts: variants.map((variant) => ({
      label: variantLabel(variant.position),
      variantId: variant.id,
      provider: variant.provider,
      model: variant.model,
      messages: variant.messages,
      parameters: { ...variant.parameters, responseFormat: API_FORMATS[variant.response_format ?? ""] },
      functions: variant.tools,
      output_schema: variant.response_schema || undefined,
    })),
  };
}
