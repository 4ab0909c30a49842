import { useEffect, type ReactNode } from "react";
import { Navigate, useParams } from "react-router-dom";
import { rememberPrompt, useLastPrompt } from "@/data/tasks/variants/last-prompt.ts";
import { LoadError } from "@/ui/states/load-error.tsx";
import { Loading } from "@/ui/states/loading.tsx";
import { useToast } from "@/ui/states/use-toast.tsx";

/** Remembers the prompt that was selected, and leads to the playground with that prompt in view. */
export function EditorPage(): ReactNode {
  const { taskId = "", promptId = "" } = useParams();
  useEffect(() => rememberPrompt({ taskId, promptId }), [taskId, promptId]);
  return <Navigate replace to={`/playground/${encodeURIComponent(taskId)}`} state={promptId} />;
}

export function LastPromptPage(): ReactNode {
  const query = useLastPrompt();
  const toast = useToast();
  const hasNone = query.data === null;

  useEffect(() => {
    if (!hasNone) return;
    toast({ type: "warning", message: "No tasks or prompts found. Please create a task and prompt first." });
  }, [hasNone, toast]);

  if (hasNone) return <Navigate replace to="/tasks" />;
  if (query.data) return <Navigate replace to={`/editor/${query.data.taskId}/${query.data.promptId}`} />;
  return query.error ? (
    <LoadError title="Error loading task" query={query} />
  ) : (
    <Loading label="Loading task..." />
  );
}
