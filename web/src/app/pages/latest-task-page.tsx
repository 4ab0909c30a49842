import { ExperimentOutlined } from "@ant-design/icons";
import type { ReactNode } from "react";
import { Navigate, useLocation } from "react-router-dom";
import { useLatestTaskId } from "@/data/tasks/queries.ts";
import { CreateTaskButton } from "@/features/tasks/create-task-button.tsx";
import { EmptyState } from "@/ui/states/empty-state.tsx";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { PageHeader } from "@/ui/layout/page-header.tsx";

/** The playground with no task named: it opens the one that was worked on last. */
export function LatestTaskPage(): ReactNode {
  const query = useLatestTaskId();
  const { search } = useLocation();
  if (query.data) return <Navigate to={{ pathname: `/playground/${query.data}`, search }} replace />;

  return (
    <>
      <PageHeader title="Prompt Playground" />
      {query.isPending && <Loading label="Loading task..." />}
      {query.isError && <LoadError title="Error loading task" query={query} />}
      {query.isSuccess && (
        <EmptyState
          icon={<ExperimentOutlined />}
          title="No active task selected."
          hint="Please create or select a task first."
        >
          <CreateTaskButton suggestsName />
        </EmptyState>
      )}
    </>
  );
}
