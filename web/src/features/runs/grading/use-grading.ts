import { useEffect, useState } from "react";
import { useSetGrade } from "@/data/runs/grading/mutations.ts";
import { type BlindOutput, useOutputsToGrade } from "@/data/runs/grading/queries.ts";

/** More are fetched while this many are left, so that a quick grader never waits. */
const IN_HAND = 5;

export type Choice = "pass" | "fail" | "skip";

interface Step {
  output: BlindOutput;
  choice: Choice;
}

interface Grading {
  queue: ReturnType<typeof useOutputsToGrade>;
  current: BlindOutput | undefined;
  graded: number;
  last: Choice | undefined;
  choose: (choice: Choice) => void;
  undo: () => void;
}

/** One sitting. It moves on at once and saves behind; a step that could not be saved is taken back. */
export function useGrading(runId: string, judgeId: string): Grading {
  const queue = useOutputsToGrade(judgeId);
  const save = useSetGrade(runId, judgeId);
  const [steps, setSteps] = useState<Step[]>([]);
  const done = new Set(steps.map(({ output }) => output.id));
  const waiting = queue.data?.filter(({ id }) => !done.has(id)) ?? [];
  const [current] = waiting;
  const last = steps.at(-1);

  const { fetchNextPage } = queue;
  const needsMore = waiting.length <= IN_HAND && queue.hasNextPage && !queue.isFetching && !queue.isError;
  useEffect(() => {
    if (needsMore) void fetchNextPage();
  }, [needsMore, fetchNextPage, queue.data]);

  function add(step: Step): void {
    setSteps((all) => [...all.filter(({ output }) => output.id !== step.output.id), step]);
  }

  function remove(step: Step): void {
    setSteps((all) => all.filter((other) => other !== step));
  }

  function choose(choice: Choice): void {
    if (!current) return;
    const step = { output: current, choice };
    add(step);
    if (choice === "skip") return;
    save.mutateAsync({ resultId: current.id, passed: choice === "pass" }).catch(() => remove(step));
  }

  function undo(): void {
    if (!last) return;
    remove(last);
    if (last.choice !== "skip") save.mutateAsync({ resultId: last.output.id }).catch(() => add(last));
  }

  const graded = steps.filter(({ choice }) => choice !== "skip").length;
  return { queue, current, graded, last: last?.choice, choose, undo };
}
