import type { SavedPrompt } from "@contract/serving/saved-prompt.ts";
import type { ReactNode } from "react";
import { useModels } from "@/data/models/queries.ts";
import { ReplacementButton } from "@/features/runs/replacement/replacement-button.tsx";
import { SavedPrompts } from "@/features/serving/saved-prompts.tsx";
import { toSessionPrompt } from "@/features/serving/stored-prompt.ts";
import { findModel } from "@/ui/prompts/model-picker.tsx";

/** A comparison needs the prompt's task for its samples, and its model to be still reachable. */
function ReplaceModel({ saved }: { saved: SavedPrompt }): ReactNode {
  const model = findModel(useModels().models, saved.config);
  if (!model || saved.task_id === null) return null;
  return (
    <ReplacementButton
      taskId={saved.task_id}
      prompt={toSessionPrompt(saved)}
      model={model}
      savedPromptId={saved.id}
    />
  );
}

export function SavedPromptsPage(): ReactNode {
  return <SavedPrompts ExtraActions={ReplaceModel} />;
}
