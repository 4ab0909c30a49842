import { isAssertion } from "../../_shared/domain/evaluators/evaluator.ts";
import { evaluatorForRow, judgeQuestion, readJudgeReply } from "../../_shared/services/calls/judge.ts";
import { judgeIn, promptIn } from "../batch.ts";
import { CHECK_PROVIDER, type JobKind } from "./job-kind.ts";
import { modelJob } from "./model-job.ts";
import { readVerdict } from "../../_shared/domain/evaluators/judge-reply.ts";

const askModel = modelJob({
  matches: (job) => job.evaluator_id !== null && job.rival === null && job.provider !== CHECK_PROVIDER,
  question(job, batch) {
    return judgeQuestion(judgeIn(batch, job.evaluator_id), {
      prompt: promptIn(batch, job.config_id),
      steps: job.result?.steps,
      values: job.values,
      output: job.result?.output ?? "",
      context: job.result?.context ?? null,
      earlierProblem: job.reask_problem,
    });
  },
  outcome(reply, call, job) {
    const verdict = readJudgeReply(reply, readVerdict);
    if (verdict.ok) return { ...call, kind: "finished", score: verdict.score, reason: verdict.reason };
    return { ...call, kind: job.reask_problem === null ? "reask" : "failed", error: verdict.problem };
  },
});

/** Has a model score one output. A reply that cannot be read is asked for once more. */
export const judge: JobKind = {
  ...askModel,
  perform(job, batch, runtime) {
    const evaluator = judgeIn(batch, job.evaluator_id);
    if (!isAssertion(evaluator) || evaluatorForRow(evaluator, job.values).goal.trim() !== "")
      return askModel.perform(job, batch, runtime);
    return {
      lease_id: job.lease_id,
      kind: "finished",
      score: 1,
      reason: "The row has no such assertion.",
      skipped: true,
    };
  },
};
