import { isBlankMessage, requiredColumns } from "@domain/prompt.ts";
import type { CreateSessionInput, Estimate } from "@domain/session.ts";
import { missingVariables } from "@domain/template.ts";
import type { UseQueryResult } from "@tanstack/react-query";
import { useDatasets, type Dataset } from "@/data/datasets/queries.ts";
import { useEvaluators } from "@/data/evaluators/queries.ts";
import { useEstimate } from "@/data/runs/estimate.ts";

/** Why the server would refuse it, as far as that can be told from here. */
export function sampleProblem({ prompts }: CreateSessionInput, dataset: Dataset): string | undefined {
  if (dataset.row_count === 0)
    return "No samples with variable values found in dataset. Please add samples first.";
  for (const { label = "", messages } of prompts) {
    if (messages.every(isBlankMessage))
      return `Instance ${label}: select a model and provide at least one message.`;
    const [missing] = missingVariables(requiredColumns(messages), dataset.columns);
    if (missing) return `The dataset has no column "${missing}", which Prompt ${label} needs.`;
  }
  return undefined;
}

/** Follows the request, its dataset and the task's evaluators. A half-written session is not asked about. */
export function useSessionEstimate(request: CreateSessionInput, isComplete = true): UseQueryResult<Estimate> {
  const dataset = useDatasets().data?.find(({ id }) => id === request.config?.dataset_id);
  const evaluators = useEvaluators(request.task_id).data;
  const isReady = isComplete && evaluators && dataset && !sampleProblem(request, dataset);
  return useEstimate(isReady ? request : null, [dataset, evaluators]);
}
