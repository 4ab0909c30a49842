import { useState, type ReactNode } from "react";
import { Link, useSearchParams } from "react-router-dom";
import { useDatasets } from "@/data/datasets/queries.ts";
import { useModels } from "@/data/models/queries.ts";
import { useTask, useTasks } from "@/data/tasks/queries.ts";
import { useVariants } from "@/data/variants/queries.ts";
import { AlternativePromptButton } from "@/features/assistant/generate-buttons.tsx";
import { SessionCode } from "@/features/evaluations/setup/session-code.tsx";
import { SessionForm } from "@/features/evaluations/setup/session-form.tsx";
import { SessionList } from "@/features/evaluations/setup/session-list.tsx";
import styles from "@/features/evaluations/setup/setup.module.css";
import { TaskSelect } from "@/features/evaluations/setup/task-select.tsx";
import { toRunRequest } from "@/features/playground/run-request.ts";
import { LoadError } from "@/ui/load-error.tsx";
import { Loaded } from "@/ui/loaded.tsx";
import { Loading } from "@/ui/loading.tsx";
import { ModelsFailure } from "@/ui/models-failure.tsx";
import { PageHeader } from "@/ui/page-header.tsx";
import { Section } from "@/ui/section.tsx";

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
      <SessionForm
        task={task.data}
        models={models}
        prompts={toRunRequest(task.data, variants).prompts}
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

  return (
    <>
      <PageHeader title="Evaluations" />
      <Loaded keepsData query={tasks} failure="Failed to fetch tasks">
        {(all) => (
          <div className={styles.page}>
            <Section title="New Evaluation Session">
              <div className={styles.form}>
                <TaskSelect
                  tasks={all}
                  value={taskId}
                  onChange={(task) => setAddress(task ? { task } : {}, { replace: true })}
                />
                {all.length === 0 && <Link to="/tasks">Create a task first</Link>}
                {taskId && (
                  <NewSession key={taskId} taskId={taskId} onCreated={() => setCreated(created + 1)} />
                )}
              </div>
            </Section>
            <SessionList
              key={[taskId, created].join()}
              taskId={taskId}
              moreDetails={(session) => <SessionCode session={session} />}
            />
          </div>
        )}
      </Loaded>
    </>
  );
}
