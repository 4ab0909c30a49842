import { hasText } from "@domain/prompts/prompt.ts";
import { Flex } from "antd";
import type { ReactNode } from "react";
import { useAddAlternative } from "@/data/assistant/adopt-prompt.ts";
import { useGenerateGoals, useGenerateSchema } from "@/data/assistant/mutations.ts";
import { useVariants } from "@/data/tasks/variants/queries.ts";
import { countOf } from "@/ui/text/count-of.ts";
import { SimulatedTag } from "@/ui/figures/simulated-tag.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";
import { AssistantButton } from "./assistant-button.tsx";

/** For the schema editor, which the schema goes into unsaved. */
export function GenerateSchemaButton({
  taskId,
  onSchema,
}: {
  taskId: string;
  onSchema: (text: string) => void;
}): ReactNode {
  const { mutate, isPending, data } = useGenerateSchema(taskId);
  return (
    <>
      {data?.simulated && <SimulatedTag />}{" "}
      <AssistantButton
        size="small"
        loading={isPending}
        onClick={() => mutate(undefined, { onSuccess: ({ schema }) => onSchema(schema) })}
      >
        Generate with AI
      </AssistantButton>
    </>
  );
}

export function GenerateGoalsButton({ taskId }: { taskId: string }): ReactNode {
  const { mutate, isPending, data } = useGenerateGoals(taskId);
  const toast = useToast();

  function generate(): void {
    mutate(undefined, {
      onSuccess: ({ kpis }) => toast({ type: "success", message: `Added ${countOf(kpis.length, "KPI")}` }),
    });
  }

  return (
    <>
      {data?.simulated && <SimulatedTag />}
      <AssistantButton loading={isPending} onClick={generate}>
        Generate Goals
      </AssistantButton>
    </>
  );
}

export function AlternativePromptButton({
  taskId,
  onAdded,
}: {
  taskId: string;
  onAdded: (variantId: string) => void;
}): ReactNode {
  const base = useVariants(taskId).variants?.find(hasText);
  const { mutate, isPending, data } = useAddAlternative();
  const toast = useToast();

  function onSuccess({ id }: { id: string }): void {
    toast({ type: "success", message: "Alternative prompt generated and added!" });
    onAdded(id);
  }

  return (
    <Flex gap={8} align="center" style={{ marginTop: 8 }}>
      <AssistantButton
        size="small"
        disabled={!base}
        loading={isPending}
        onClick={() => base && mutate(base, { onSuccess })}
      >
        Generate Alternative Prompt
      </AssistantButton>
      {data?.simulated && <SimulatedTag />}
    </Flex>
  );
}
