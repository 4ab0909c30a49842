import { toolsOf } from "@contract/tasks/tool-fields.ts";
import { INCOMPLETE_PROMPT } from "@domain/prompts/prompt.ts";
import { hasText, requiredColumns } from "@domain/prompts/prompt.ts";
import { type CreateSessionInput, type PlanEstimate, NO_SAMPLES } from "@contract/runs/session.ts";
import { missingVariables } from "@domain/prompts/template.ts";
import type { UseQueryResult } from "@tanstack/react-query";
import { useDatasets, type Dataset } from "@/data/datasets/queries.ts";
import { useEvaluators } from "@/data/evaluators/queries.ts";
import { useEstimate } from "@/data/runs/estimate.ts";

/** Why the server would refuse it, as far as that can be told from here. */
export function sampleProblem({ prompts = [] }: CreateSessionInput, dataset: Dataset): string | undefined {
  if (dataset.row_count === 0) return NO_SAMPLES;
  for (const { label = "", messages, ...fields } of prompts) {
    if (!hasText({ messages })) return `Instance ${label}: ${INCOMPLETE_PROMPT}`;
    const [missing] = missingVariables(requiredColumns(messages, toolsOf(fields)), dataset.columns);
    if (missing) return `The dataset has no column "${missing}", which Prompt ${label} needs.`;
  }
  return undefined;
}

/** Follows the request, its dataset and the task's evaluators. A half-written session is not asked about. */
export function useRunEstimate(request: CreateSessionInput, isComplete = true): UseQueryResult<PlanEstimate> {
  const dataset = useDatasets().data?.find(({ id }) => id === request.config?.dataset_id);
  const evaluators = useEvaluators(request.task_id);
  const isReady = isComplete && !evaluators.isPending && dataset && !sampleProblem(request, dataset);
  return useEstimate(isReady ? request : null, [dataset, evaluators.data]);
}
