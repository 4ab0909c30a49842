import { readPreference } from "../../_shared/domain/evaluators/judge-reply.ts";
import { pairwiseQuestion, readJudgeReply } from "../../_shared/services/calls/judge.ts";
import { judgeIn, promptIn } from "../batch.ts";
import type { JobKind } from "./job-kind.ts";
import { modelJob } from "./model-job.ts";

/** Has a model choose between two outputs, in one order. A reply that cannot be read is asked for once more. */
export const compare: JobKind = modelJob({
  matches: (job) => job.rival !== null,
  question({ result, rival, values, config_id, evaluator_id, reask_problem }, batch) {
    if (!result || !rival) throw new Error("One of the two outputs is gone.");
    return pairwiseQuestion(
      judgeIn(batch, evaluator_id),
      {
        ...result,
        values,
        prompt: promptIn(batch, config_id),
        earlierProblem: reask_problem,
      },
      { ...rival, values, prompt: promptIn(batch, rival.config_id) },
    );
  },
  outcome(reply, call, job) {
    const verdict = readJudgeReply(reply, readPreference);
    if (verdict.ok) return { ...call, kind: "finished", winner: verdict.winner, reason: verdict.reason };
    return { ...call, kind: job.reask_problem === null ? "reask" : "failed", error: verdict.problem };
  },
});
