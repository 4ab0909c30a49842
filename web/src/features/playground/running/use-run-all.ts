import { useState } from "react";
import { useStartNewRun } from "@/data/runs/mutations.ts";
import type { Task } from "@/data/tasks/queries.ts";
import type { Variant } from "@/data/tasks/variants/variant.ts";
import { isStreaming } from "@/ui/prompts/prompt-output.tsx";
import { findRunProblem } from "./run-problems.ts";
import { toRunRequest } from "./run-request.ts";
import type { CurrentValues } from "./use-current-values.ts";

export interface RunAll {
  run: () => void;
  isStarting: boolean;
  /** Present while outputs are being streamed. */
  stop: (() => void) | undefined;
  /** Why the last attempt did not start. */
  refusal: string | null;
  dismissRefusal: () => void;
}

/** With a dataset it starts a session. Without one it runs the current values. */
export function useRunAll(
  task: Task,
  variants: Variant[] | undefined,
  current: CurrentValues,
  show: { session: (runId: string) => void; currentValues: () => void },
): RunAll {
  const startNewRun = useStartNewRun();
  const [refusal, setRefusal] = useState<string | null>(null);
  const isStarting = startNewRun.isPending || current.isRunning;

  function run(): void {
    if (!variants || isStarting) return;
    const problem = findRunProblem(task, variants, current.values);
    setRefusal(problem);
    if (task.dataset_id === null) show.currentValues();
    if (problem !== null) return;
    if (task.dataset_id === null) {
      current.run(variants);
      return;
    }
    startNewRun.mutate(toRunRequest(task, variants), {
      onSuccess: ({ id }) => show.session(id),
      onError: ({ message }) => setRefusal(`Failed creating evaluation session. ${message}`),
    });
  }

  function stop(): void {
    for (const { onStop } of current.outputs.filter(isStreaming)) onStop();
  }

  return {
    run,
    isStarting,
    stop: current.isRunning ? stop : undefined,
    refusal,
    dismissRefusal: () => setRefusal(null),
  };
}
