import { AppstoreOutlined, SearchOutlined } from "@ant-design/icons";
import { Input } from "antd";
import { useState, type ReactNode } from "react";
import { useTasks, type TaskListing } from "@/data/tasks/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";
import { Pager } from "@/ui/layout/pager.tsx";
import { EditorsOnly, useCanEdit } from "@/ui/controls/editing.tsx";
import { CreateTaskButton } from "./create-task-button.tsx";
import { ExampleList, ExamplesButton } from "./example-list.tsx";
import { ImportSuiteButton } from "./import/import-suite-button.tsx";
import { TaskCard } from "./task-card.tsx";
import styles from "./tasks.module.css";

const TASKS_PER_PAGE = 24;

function fold(text: string): string {
  return text.normalize().toLowerCase();
}

/** Every word must occur, in any of the task's own fields. */
function searchTasks(tasks: TaskListing[], search: string): TaskListing[] {
  const words = fold(search).split(/\s+/);
  return tasks.filter(({ name, description, category, tags, assigned_to, status, priority }) => {
    const text = fold([name, description, category, ...tags, assigned_to, status, priority].join(" "));
    return words.every((word) => text.includes(word));
  });
}

function TaskGrid({ tasks }: { tasks: TaskListing[] }): ReactNode {
  const [wantedPage, setPage] = useState(1);
  if (tasks.length === 0) {
    return (
      <EmptyState icon={<SearchOutlined />} title="No tasks found." hint="No task matches your search." />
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

function FirstTask(): ReactNode {
  if (!useCanEdit())
    return (
      <EmptyState
        icon={<AppstoreOutlined />}
        title="No tasks found."
        hint="The team's tasks will show here."
      />
    );
  return (
    <div className={styles.welcome}>
      <EmptyState
        icon={<AppstoreOutlined />}
        title="No tasks found."
        hint="A task is one job for a model. It holds the prompts that you compare, the samples that they run on, and what counts as a good answer."
      >
        <CreateTaskButton label="Create your first task" />
      </EmptyState>
      <ExampleList heading="Or start from an example that is ready to run" />
    </div>
  );
}

export function TasksPage(): ReactNode {
  const query = useTasks();
  const [search, setSearch] = useState("");
  const tasks = query.data;
  const hasTasks = tasks !== undefined && tasks.length > 0;

  return (
    <>
      <PageHeader title="AI Tasks">
        {hasTasks && (
          <>
            <Input
              allowClear
              aria-label="Search tasks"
              placeholder="Search tasks"
              className={styles.search}
              prefix={<SearchOutlined aria-hidden />}
              value={search}
              onChange={(event) => setSearch(event.target.value)}
            />
            <EditorsOnly>
              <ExamplesButton />
            </EditorsOnly>
          </>
        )}
        <EditorsOnly>
          <ImportSuiteButton />
          <CreateTaskButton />
        </EditorsOnly>
      </PageHeader>
      {query.isPending && <Loading label="Loading tasks..." />}
      {query.isLoadingError && <LoadError title="Error loading tasks" query={query} />}
      {tasks?.length === 0 && <FirstTask />}
      {hasTasks && <TaskGrid tasks={searchTasks(tasks, search)} />}
    </>
  );
}
