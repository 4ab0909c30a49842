import { toToolFields } from "@contract/tasks/tool-fields.ts";
import { toApiFormat } from "@contract/tasks/api-format.ts";
import { hasText, promptVariables, requiredColumns, variantLabel } from "@domain/prompts/prompt.ts";
import type { RunPromptInput } from "@contract/runs/run-prompt.ts";
import type { CreateSessionInput } from "@contract/runs/session.ts";
import type { Task } from "@/data/tasks/queries.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";

/** The columns, and paths into columns, that these variants read. A variant that is still blank asks for nothing. */
export function columnsNeededBy(variants: Variant[]): string[] {
  const written = variants.filter(hasText);
  return [...new Set(written.flatMap(({ messages, tools }) => requiredColumns(messages, tools)))].sort();
}

export function hasVariables(variants: Variant[]): boolean {
  return variants.some(({ messages }) => promptVariables(messages).length > 0);
}

export function toPromptRequest(variant: Variant): RunPromptInput["prompt"] {
  return {
    label: variantLabel(variant.position),
    provider: variant.provider,
    model: variant.model,
    messages: variant.messages,
    parameters: { ...variant.parameters, responseFormat: toApiFormat(variant.response_format) },
    ...toToolFields(variant),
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
