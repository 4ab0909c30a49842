import { readPreference } from "../../_shared/domain/evaluators/judge-reply.ts";
import { fixedPromptSchema } from "../../_shared/domain/prompts/prompt.ts";
import { judgeSchema, pairwiseQuestion, readJudgeReply } from "../../_shared/services/calls/judge.ts";
import type { JobKind } from "./job-kind.ts";
import { modelJob } from "./model-job.ts";

/** Has a model choose between two outputs, in one order. A reply that cannot be read is asked for once more. */
export const compare: JobKind = modelJob({
  matches: (job) => job.rival !== null,
  question({ result, rival, values, config_id, evaluator_id, reask_problem }, { evaluators, configs }) {
    if (!result || !rival) throw new Error("One of the two outputs is gone.");
    return pairwiseQuestion(
      judgeSchema.parse(evaluators[evaluator_id ?? ""]),
      {
        ...result,
        values,
        prompt: fixedPromptSchema.parse(configs[config_id]),
        earlierProblem: reask_problem,
      },
      { ...rival, values, prompt: fixedPromptSchema.parse(configs[rival.config_id]) },
    );
  },
  outcome(reply, call, job) {
    const verdict = readJudgeReply(reply, readPreference);
    if (verdict.ok) return { ...call, kind: "finished", winner: verdict.winner, reason: verdict.reason };
    return { ...call, kind: job.reask_problem === null ? "reask" : "failed", error: verdict.problem };
  },
});
