import type { SavedPrompt } from "@domain/saved-prompt.ts";
import type { ReactNode } from "react";
import { useModels } from "@/data/models/queries.ts";
import { ReplacementButton } from "@/features/replacement/replacement-button.tsx";
import { SavedPrompts } from "@/features/saved-prompts/saved-prompts.tsx";
import { toSessionPrompt } from "@/features/saved-prompts/stored-prompt.ts";
import { findModel } from "@/ui/model-picker.tsx";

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
