import { useEffect, useState } from "react";
import { saveGrade } from "@/data/runs/grading/outbox.ts";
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

/** One sitting. It moves on at once and saves behind. */
export function useGrading(runId: string, judgeId: string): Grading {
  const queue = useOutputsToGrade(judgeId);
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

  function choose(choice: Choice): void {
    if (!current) return;
    setSteps((all) => [...all.filter(({ output }) => output.id !== current.id), { output: current, choice }]);
    if (choice !== "skip")
      saveGrade({ runId, judgeId, resultId: current.id, passed: choice === "pass", source: "queue" });
  }

  function undo(): void {
    if (!last) return;
    setSteps((all) => all.filter((step) => step !== last));
    if (last.choice !== "skip") saveGrade({ runId, judgeId, resultId: last.output.id });
  }

  const graded = steps.filter(({ choice }) => choice !== "skip").length;
  return { queue, current, graded, last: last?.choice, choose, undo };
}
