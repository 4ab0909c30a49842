import { callsIn } from "../../_shared/domain/conversations/steps.ts";
import { type CheckResult, runCheck } from "../../_shared/domain/evaluators/checks/run-check.ts";
import type { ScoredOutput } from "../../_shared/domain/evaluators/scored-output.ts";
import { evaluatorForRow, expectedValue } from "../../_shared/services/calls/judge.ts";
import { type Batch, evaluatorIn, type Job, promptIn, type Verdict } from "../batch.ts";
import { CHECK_PROVIDER, type JobKind } from "./job-kind.ts";

function verdictOn(
  result: ScoredOutput | null,
  evaluatorId: string | null,
  job: Job,
  batch: Batch,
): CheckResult {
  const evaluator = evaluatorForRow(evaluatorIn(batch, evaluatorId), job.values);
  return runCheck(evaluator, {
    output: result?.output ?? "",
    expected: expectedValue(evaluator.expected_column, job.values),
    responseSchema: promptIn(batch, job.config_id).response_schema,
    call: result ?? undefined,
    toolCalls: result?.steps ? callsIn(result.steps) : undefined,
  });
}

/** Scores one output by a rule, with no model. */
export const check: JobKind = {
  matches: (job) => job.provider === CHECK_PROVIDER,
  perform(job, batch) {
    const { lease_id } = job;
    const verdict = verdictOn(job.result, job.evaluator_id, job, batch);
    return verdict.ok
      ? { lease_id, kind: "finished", ...verdict }
      : { lease_id, kind: "failed", error: verdict.problem };
  },
};

/** Spares a new output's checks their own jobs. One that gives no score, say for want of the cost, still gets its job. */
export function checkAtOnce(result: ScoredOutput, job: Job, batch: Batch): Record<string, Verdict> {
  // If a check is what killed the worker, it must not take a second paid output with it.
  if (job.attempt > 1) return {};
  return Object.fromEntries(
    job.checks.flatMap((id) => {
      try {
        const verdict = verdictOn(result, id, job, batch);
        return verdict.ok ? [[id, verdict]] : [];
      } catch {
        return [];
      }
    }),
  );
}
