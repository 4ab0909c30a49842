import type { PromptAnswer } from "@contract/serving/prompt-answer.ts";
import type { RunPromptInput } from "@contract/runs/run-prompt.ts";
import type { UseMutationResult } from "@tanstack/react-query";
import { saveDraftsOrThrow } from "../../drafts/registry.ts";
import { streamApi } from "../../event-stream.ts";
import { useMutation } from "../../use-mutation.ts";
import { keepVersion } from "./versions.ts";

interface SingleRun {
  variantId: string;
  input: RunPromptInput;
  onText: (text: string) => void;
}

/** Runs a variant once on typed values. It makes a version, but no session. */
export function useRunOnce(taskId: string): UseMutationResult<PromptAnswer, Error, SingleRun> {
  return useMutation({
    mutationFn: async ({ variantId, input, onText }: SingleRun) => {
      await saveDraftsOrThrow();
      await keepVersion(variantId);
      return streamApi<PromptAnswer>(`/tasks/${taskId}/run-prompt?stream=true`, input, onText);
    },
  });
}
