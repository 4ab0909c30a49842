import type { SavedPrompt } from "@contract/serving/saved-prompt.ts";
import type { ReactNode } from "react";
import { ReplacementButton } from "@/features/runs/replacement/replacement-button.tsx";
import { SavedPrompts } from "@/features/serving/saved-prompts.tsx";
import { toSessionPrompt } from "@/features/serving/stored-prompt.ts";

function ReplaceModel({ saved }: { saved: SavedPrompt }): ReactNode {
  return (
    <ReplacementButton
      taskId={saved.task_id}
      prompt={toSessionPrompt(saved)}
      current={saved.config}
      savedPromptId={saved.id}
    />
  );
}

export function SavedPromptsPage(): ReactNode {
  return <SavedPrompts ExtraActions={ReplaceModel} />;
}
