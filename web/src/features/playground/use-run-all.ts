import { useState } from "react";
import { useStartNewRun } from "@/data/runs/mutations.ts";
import type { Task } from "@/data/tasks/queries.ts";
import type { Variant } from "@/data/variants/variant.ts";
import { findRunProblem, toRunRequest } from "./run-request.ts";

export interface RunAll {
  run: () => void;
  isStarting: boolean;
  /** Why the last attempt did not start. */
  refusal: string | null;
  dismissRefusal: () => void;
}

export function useRunAll(
  task: Task,
  variants: Variant[] | undefined,
  onStarted: (runId: string) => void,
): RunAll {
  const startNewRun = useStartNewRun();
  const [refusal, setRefusal] = useState<string | null>(null);

  function run(): void {
    if (!variants || startNewRun.isPending) return;
    const problem = findRunProblem(task, variants);
    setRefusal(problem);
    if (problem !== null) return;
    startNewRun.mutate(toRunRequest(task, variants), {
      onSuccess: ({ id }) => onStarted(id),
      onError: ({ message }) => setRefusal(`Failed creating evaluation session. ${message}`),
    });
  }

  return { run, isStarting: startNewRun.isPending, refusal, dismissRefusal: () => setRefusal(null) };
}
