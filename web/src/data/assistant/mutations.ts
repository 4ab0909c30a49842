import type {
  PromptReply,
  PromptRequest,
  SamplesReply,
  SamplesRequest,
} from "@contract/assistant/assistant.ts";
import type { Kpi } from "@domain/evaluators/evaluator.ts";
import type { RowValues } from "@domain/prompts/prompt.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { callApi } from "../api.ts";
import { supabase } from "../client.ts";
import { fillDataset, refreshDataset } from "../datasets/mutations.ts";
import { saveDraftsOrThrow } from "../drafts/registry.ts";
import { evaluatorKeys } from "../evaluators/keys.ts";
import { queryClient } from "../query-client.ts";
import { unwrap } from "../request-error.ts";
import { useMutation } from "../use-mutation.ts";

type Simulated<Answer> = Answer & { simulated: boolean };

/** Saves waiting edits first, since the assistant reads the task from the server. */
export async function askAssistant<Answer>(
  taskId: string,
  helper: string,
  body?: Record<string, unknown>,
): Promise<Answer> {
  await saveDraftsOrThrow();
  return callApi<Answer>(body ? "POST" : "GET", `/tasks/${taskId}/generate_${helper}`, body);
}

export function useGeneratePrompt(taskId: string): UseMutationResult<PromptReply, Error, PromptRequest> {
  return useMutation({
    mutationFn: (request: PromptRequest) => askAssistant<PromptReply>(taskId, "prompt", request),
  });
}

export function useGenerateSamples(taskId: string): UseMutationResult<SamplesReply, Error, SamplesRequest> {
  return useMutation({
    mutationFn: (request: SamplesRequest) => askAssistant<SamplesReply>(taskId, "samples", request),
  });
}

export function useGenerateSchema(
  taskId: string,
): UseMutationResult<Simulated<{ schema: string }>, Error, void> {
  return useMutation({
    meta: { failure: "Failed to fetch schema from backend." },
    mutationFn: () => askAssistant<Simulated<{ schema: string }>>(taskId, "schema"),
  });
}

export function useGenerateGoals(taskId: string): UseMutationResult<Simulated<{ kpis: Kpi[] }>, Error, void> {
  return useMutation({
    meta: { failure: "Failed to generate goals" },
    mutationFn: () => askAssistant<Simulated<{ kpis: Kpi[] }>>(taskId, "goals", {}),
    onSuccess: () => queryClient.invalidateQueries({ queryKey: evaluatorKeys.ofTask(taskId) }),
  });
}

interface GeneratedRows {
  rows: RowValues[];
  /** Of the dataset that is made when none is selected. */
  newName: string;
}

/** Answers the dataset's id. */
export function useAddGeneratedRows(
  datasetId: string | null,
): UseMutationResult<string, Error, GeneratedRows> {
  return useMutation({
    meta: { failure: "Failed to add sample" },
    mutationFn: ({ rows, newName }: GeneratedRows) =>
      fillDataset(datasetId ?? undefined, newName, async (dataset_id) => {
        const marked = rows.map((variable_values) => ({ dataset_id, variable_values, generated: true }));
        unwrap(await supabase().from("dataset_rows").insert(marked));
      }),
    onSuccess: refreshDataset,
  });
}
