import { FileSearchOutlined } from "@ant-design/icons";
import { Fragment, type ReactNode } from "react";
import { useParams } from "react-router-dom";
import { useRememberTask } from "@/data/tasks/last-task.ts";
import { useTask, type Task } from "@/data/tasks/queries.ts";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LinkButton } from "@/ui/controls/link-button.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";

interface Props {
  /** The page's title until the task is there. */
  title: string;
  children: (task: Task) => ReactNode;
}

/** Loads the task that the address names. Another task starts the page afresh. */
export function TaskLoader({ title, children }: Props): ReactNode {
  const { taskId = "" } = useParams();
  const query = useTask(taskId);
  useRememberTask(query.data?.id);
  if (query.data) return <Fragment key={taskId}>{children(query.data)}</Fragment>;

  return (
    <>
      <PageHeader title={title} />
      {query.isPending && <Loading label="Loading task..." />}
      {query.isError && <LoadError title="Error loading task" query={query} />}
      {query.isSuccess && (
        <EmptyState
          icon={<FileSearchOutlined />}
          title="Task not found"
          hint="It may have been deleted, or be in a workspace that you are not a member of."
        >
          <LinkButton to="/tasks">Back to Tasks</LinkButton>
        </EmptyState>
      )}
    </>
  );
}
