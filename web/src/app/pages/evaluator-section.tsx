import { unreadColumns } from "@domain/prompts/variable-columns.ts";
import type { ReactNode } from "react";
import { useTaskDataset } from "@/data/datasets/queries.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { useVariants } from "@/data/tasks/variants/queries.ts";
import { GenerateGoalsButton } from "@/features/assistant/generate-buttons.tsx";
import { AddEvaluatorButton } from "@/features/evaluators/add-evaluator-button.tsx";
import { EvaluatorList } from "@/features/evaluators/evaluator-list.tsx";
import { columnsNeededBy } from "@/features/playground/running/run-request.ts";
import { Section } from "@/ui/layout/section.tsx";

export function EvaluatorSection({ task }: { task: Task }): ReactNode {
  const { variants = [] } = useVariants(task.id);
  const columns = useTaskDataset(task)?.columns ?? [];
  const scope = { taskId: task.id, spareColumns: unreadColumns(columns, columnsNeededBy(variants)) };

  return (
    <Section
      title="Goals / KPIs"
      hint="What counts as a good answer. Each scores every output from 0 to 1."
      actions={
        <>
          <GenerateGoalsButton taskId={task.id} />
          <AddEvaluatorButton {...scope} />
        </>
      }
    >
      <EvaluatorList {...scope} />
    </Section>
  );
}
