import { useState, type ReactNode } from "react";
import { Link, Navigate, useSearchParams } from "react-router-dom";
import { useDatasets } from "@/data/datasets/queries.ts";
import { useModels } from "@/data/models/queries.ts";
import { lastTaskOf, useRememberTask } from "@/data/tasks/last-task.ts";
import { useTask, useTasks } from "@/data/tasks/queries.ts";
import { useVariants } from "@/data/tasks/variants/queries.ts";
import { AlternativePromptButton } from "@/features/assistant/generate-buttons.tsx";
import { RunCode } from "@/features/runs/setup/run-code.tsx";
import { RunForm } from "@/features/runs/setup/run-form.tsx";
import { RunList } from "@/features/runs/setup/run-list.tsx";
import styles from "@/features/runs/setup/setup.module.css";
import { TaskSelect } from "@/features/runs/setup/task-select.tsx";
import { toRunRequest } from "@/features/playground/running/run-request.ts";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loaded } from "@/ui/states/loaded.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { ModelsFailure } from "@/ui/prompts/models-failure.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { Section } from "@/ui/layout/section.tsx";
import { useCanEdit } from "@/ui/controls/editing.tsx";

function NewSession({ taskId, onCreated }: { taskId: string; onCreated: () => void }): ReactNode {
  const task = useTask(taskId);
  const datasets = useDatasets();
  const { variants, query } = useVariants(taskId);
  const { models, error, refetch } = useModels();

  if (!task.data || !datasets.data || !variants || !models) {
    const failed = [task, datasets, query].find(({ error }) => error);
    return failed ? <LoadError title="Failed to load task." query={failed} /> : <Loading />;
  }
  return (
    <>
      <ModelsFailure error={error} refetch={refetch} />
      <RunForm
        task={task.data}
        models={models}
        prompts={toRunRequest(task.data, variants).prompts ?? []}
        datasets={datasets.data}
        ownDatasetId={datasets.data.find(({ task_id }) => task_id === taskId)?.id}
        onCreated={onCreated}
        renderPromptAction={(include) => <AlternativePromptButton taskId={taskId} onAdded={include} />}
      />
    </>
  );
}

export function EvaluationPage(): ReactNode {
  const [address, setAddress] = useSearchParams();
  const tasks = useTasks();
  const taskId = tasks.data?.find(({ id }) => id === address.get("task"))?.id;
  // A new session takes the list back to its first page, where that session is.
  const [created, setCreated] = useState(0);
  const canEdit = useCanEdit();
  useRememberTask(taskId);

  const last = address.has("task") || tasks.isFetching ? undefined : lastTaskOf(tasks.data ?? []);
  if (last) return <Navigate to={`?task=${last.id}`} replace />;

  return (
    <>
      <PageHeader title="Evaluations" />
      <Loaded keepsData query={tasks} failure="Failed to fetch tasks">
        {(all) => (
          <div className={styles.page}>
            <Section title={canEdit ? "New Evaluation Session" : "Task"}>
              <div className={styles.form}>
                <TaskSelect
                  tasks={all}
                  value={taskId}
                  onChange={(task) => setAddress({ task: task ?? "all" }, { replace: true })}
                />
                {canEdit && all.length === 0 && <Link to="/tasks">Create a task first</Link>}
                {canEdit && taskId && (
                  <NewSession key={taskId} taskId={taskId} onCreated={() => setCreated(created + 1)} />
                )}
              </div>
            </Section>
            <RunList
              key={[taskId, created].join()}
              taskId={taskId}
              moreDetails={(session) => <RunCode session={session} />}
            />
          </div>
        )}
      </Loaded>
    </>
  );
}
