import { hasText, promptVariables, variantTitle } from "@domain/prompts/prompt.ts";
import type { ReactNode } from "react";
import { useNavigate } from "react-router-dom";
import { useTaskOverview } from "@/data/tasks/overview.ts";
import type { Task } from "@/data/tasks/queries.ts";
import { useVariants } from "@/data/tasks/variants/queries.ts";
import { GenerateSchemaButton } from "@/features/assistant/generate-buttons.tsx";
import { TaskHistory } from "@/features/runs/history/task-history.tsx";
import styles from "@/features/tasks/detail/detail.module.css";
import { PromptsSection } from "@/features/tasks/detail/prompts-section.tsx";
import { SchemaSection } from "@/features/tasks/detail/schema-section.tsx";
import { TaskFields } from "@/features/tasks/detail/task-fields.tsx";
import { TaskMetrics } from "@/features/tasks/detail/task-metrics.tsx";
import { VariablesSection } from "@/features/tasks/detail/variables-section.tsx";
import { DeleteTaskButton, DuplicateTaskButton, EvaluateButton } from "@/features/tasks/task-actions.tsx";
import { TaskDescription } from "@/features/tasks/task-description.tsx";
import { TaskLoader } from "@/features/tasks/task-loader.tsx";
import { TaskName } from "@/features/tasks/task-name.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { MoveTaskButton } from "@/features/workspaces/move-task-button.tsx";
import { EditorsOnly, LockedForReviewers } from "@/ui/controls/editing.tsx";
import { EvaluatorSection } from "./evaluator-section.tsx";
import { OptimizationList } from "@/features/assistant/optimizer/optimization-list.tsx";
import { OptimizeButton } from "@/features/assistant/optimizer/optimize-button.tsx";

function TaskDetail({ task }: { task: Task }): ReactNode {
  const navigate = useNavigate();
  const { variants, query } = useVariants(task.id);
  const overview = useTaskOverview(task, variants);
  const failed = [query, overview].find(({ error }) => error);
  const starts = (variants ?? []).filter(hasText).map(({ id, position }) => ({
    label: variantTitle(position),
    source: { variant_id: id, dataset_id: task.dataset_id },
  }));

  return (
    <div className={styles.page}>
      <PageHeader title={task.name} heading={<TaskName task={task} />}>
        <DuplicateTaskButton taskId={task.id} />
        <DeleteTaskButton task={task} onDeleted={() => navigate("/tasks", { replace: true })} />
        <MoveTaskButton task={task} />
        <LinkButton to={`/tasks/${task.id}/samples`}>View Samples</LinkButton>
        <OptimizeButton taskId={task.id} starts={starts} />
        <EvaluateButton taskId={task.id} />
        <EditorsOnly>
          <LinkButton type="primary" to={`/playground/${task.id}`}>
            Open in Playground
          </LinkButton>
        </EditorsOnly>
      </PageHeader>
      {failed && <LoadError title="Error loading task" query={failed} />}
      {!failed && overview.isPending && <Loading label="Loading task..." />}
      {variants && !overview.isPending && (
        <>
          <TaskHistory taskId={task.id} deployment={overview.data?.deployment} />
          <OptimizationList taskId={task.id} />
          <LockedForReviewers>
            <div className={styles.columns}>
              <div className={styles.work}>
                <PromptsSection
                  taskId={task.id}
                  variants={variants}
                  deployment={overview.data?.deployment ?? null}
                />
                <div className={styles.pair}>
                  <VariablesSection
                    task={task}
                    usedNames={promptVariables(
                      variants.flatMap(({ messages }) => messages),
                      variants.flatMap(({ tools }) => tools),
                    )}
                  />
                  <SchemaSection
                    task={task}
                    renderGenerator={(onSchema) => (
                      <GenerateSchemaButton taskId={task.id} onSchema={onSchema} />
                    )}
                  />
                </div>
                <EvaluatorSection task={task} />
              </div>
              <Section title="Details">
                <TaskDescription task={task} />
                <TaskFields task={task} />
                {overview.data && <TaskMetrics metrics={overview.data.metrics} />}
              </Section>
            </div>
          </LockedForReviewers>
        </>
      )}
    </div>
  );
}

export function TaskPage(): ReactNode {
  return <TaskLoader title="Task">{(task) => <TaskDetail task={task} />}</TaskLoader>;
}
