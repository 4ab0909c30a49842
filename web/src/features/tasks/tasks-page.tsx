import { AppstoreOutlined } from "@ant-design/icons";
import { useState, type ReactNode } from "react";
import { useTasks } from "@/data/tasks/queries.ts";
import { EmptyState } from "@/ui/empty-state.tsx";
import { LoadError } from "@/ui/load-error.tsx";
import { Loading } from "@/ui/loading.tsx";
import { PageHeader } from "@/ui/page-header.tsx";
import { Pager } from "@/ui/pager.tsx";
import { CreateTaskButton } from "./create-task-button.tsx";
import { TaskCard } from "./task-card.tsx";
import styles from "./tasks.module.css";

const TASKS_PER_PAGE = 24;

function TaskGrid(): ReactNode {
  const query = useTasks();
  const [wantedPage, setPage] = useState(1);
  const tasks = query.data;

  if (!tasks)
    return query.error ? (
      <LoadError title="Error loading tasks" query={query} />
    ) : (
      <Loading label="Loading tasks..." />
    );
  if (tasks.length === 0) {
    return (
      <EmptyState
        icon={<AppstoreOutlined />}
        title="No tasks found."
        hint="A task is one job for a model. It holds the prompts that you compare, the samples that they run on, and what counts as a good answer."
      >
        <CreateTaskButton label="Create your first task" />
      </EmptyState>
    );
  }

  const page = Math.min(wantedPage, Math.ceil(tasks.length / TASKS_PER_PAGE));
  return (
    <div className={styles.page}>
      <div className={styles.grid}>
        {tasks.slice((page - 1) * TASKS_PER_PAGE, page * TASKS_PER_PAGE).map((task) => (
          <TaskCard key={task.id} task={task} />
        ))}
      </div>
      {tasks.length > TASKS_PER_PAGE && (
        <Pager page={page} pageSize={TASKS_PER_PAGE} total={tasks.length} onChange={setPage} />
      )}
    </div>
  );
}

export function TasksPage(): ReactNode {
  return (
    <>
      <PageHeader title="AI Tasks">
        <CreateTaskButton />
      </PageHeader>
      <TaskGrid />
    </>
  );
}
