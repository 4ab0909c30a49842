import type { ReactNode } from "react";
import { Navigate, Outlet, useParams, useSearchParams } from "react-router-dom";
import { useCanEdit } from "@/ui/controls/editing.tsx";

/** Around the pages that are only for building. A reviewer gets the page that shows the same thing. */
export function EditorsPages(): ReactNode {
  const { taskId } = useParams();
  const runId = useSearchParams()[0].get("sessionId");
  if (useCanEdit()) return <Outlet />;
  if (runId) return <Navigate replace to={`/test-results/${encodeURIComponent(runId)}`} />;
  return <Navigate replace to={taskId ? `/tasks/${encodeURIComponent(taskId)}` : "/tasks"} />;
}
