import { z } from "zod";
import type { Tables } from "../../domain/database.types.ts";
import type { Session } from "./session.ts";
import { asksModel } from "../../domain/evaluators/evaluator.ts";

type Evaluator = Tables<"run_evaluators">;

const earlierScoringSchema = z.object({
  errors: z.number(),
  evaluators: z.array(
    z.object({ id: z.string(), name: z.string(), weight: z.number(), pass_threshold: z.number() }),
  ),
});

function changesOf(before: Evaluator, after: Evaluator): string[] {
  const name = `"${after.name}"`;
  const moved = (setting: string, from: number, to: number): string | false =>
    from !== to && `The ${setting} of ${name} went from ${from} to ${to}.`;
  return [
    before.name !== after.name && `"${before.name}" is now called ${name}.`,
    before.id !== after.id &&
      (after.replaces === before.id
        ? `${name} is scored again, with the corrections made to Assay since.`
        : `${name} has a different ${asksModel(after.type) ? "rubric or judge" : "check"}.`),
    moved("pass threshold", before.pass_threshold, after.pass_threshold),
    moved("weight", before.weight, after.weight),
  ].filter((change) => change !== false);
}

/** How a run's evaluators differ from those of its earlier scoring. `evaluators` includes the retired ones. */
export function describeRescore(earlierScoring: unknown, evaluators: Evaluator[]): Session["rescore"] {
  if (earlierScoring === null) return null;
  const earlier = earlierScoringSchema.parse(earlierScoring);
  const before = earlier.evaluators.flatMap((settings) =>
    evaluators.filter(({ id }) => id === settings.id).map((evaluator) => ({ ...evaluator, ...settings })),
  );
  const active = evaluators.filter(({ retired_at }) => retired_at === null);
  const gone = before.filter((old) => !active.some(({ id }) => id === old.id));

  const changes = active.flatMap((after) => {
    const old = before.find(({ id }) => id === after.id) ?? gone.find(({ kpi }) => kpi === after.kpi);
    return old ? changesOf(old, after) : [`"${after.name}" was added.`];
  });
  const removed = gone.filter((old) => !active.some(({ kpi }) => kpi === old.kpi));
  return {
    changes: [...changes, ...removed.map(({ name }) => `"${name}" was removed.`)],
    earlier_errors: earlier.errors,
  };
}
