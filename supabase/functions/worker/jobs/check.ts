import { callsIn } from "../../_shared/domain/conversations/steps.ts";
import { runCheck } from "../../_shared/domain/evaluators/checks/run-check.ts";
import { promptSchema } from "../../_shared/domain/prompts/prompt.ts";
import { evaluatorForRow, expectedValue, runEvaluatorSchema } from "../../_shared/services/calls/judge.ts";
import { CHECK_PROVIDER, type JobKind } from "./job-kind.ts";

/** Scores one output by a rule, with no model. */
export const check: JobKind = {
  matches: (job) => job.provider === CHECK_PROVIDER,
  perform({ lease_id, config_id, evaluator_id, values, result }, batch) {
    const evaluator = evaluatorForRow(runEvaluatorSchema.parse(batch.evaluators[evaluator_id ?? ""]), values);
    const { response_schema: responseSchema } = promptSchema.parse(batch.configs[config_id]);
    const expected = expectedValue(evaluator.expected_column, values);
    const verdict = runCheck(evaluator, {
      output: result?.output ?? "",
      expected,
      responseSchema,
      call: result ?? undefined,
      toolCalls: result?.steps ? callsIn(result.steps) : undefined,
    });
    if (!verdict.ok) return { lease_id, kind: "failed", error: verdict.problem };
    return {
      lease_id,
      kind: "finished",
      score: verdict.score,
      reason: verdict.reason,
      labels: verdict.labels,
      fields: verdict.fields,
    };
  },
};
