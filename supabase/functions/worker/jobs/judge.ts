import { promptSchema } from "../../_shared/domain/prompts/prompt.ts";
import { judgeQuestion, judgeSchema, readJudgeReply } from "../../_shared/services/calls/judge.ts";
import { CHECK_PROVIDER } from "./job-kind.ts";
import { modelJob } from "./model-job.ts";

/** Has a model score one output. A reply that cannot be read is asked for once more. */
export const judge = modelJob({
  matches: (job) => job.evaluator_id !== null && job.provider !== CHECK_PROVIDER,
  question(job, batch) {
    const { messages, tools } = promptSchema.parse(batch.configs[job.config_id]);
    return judgeQuestion(judgeSchema.parse(batch.evaluators[job.evaluator_id ?? ""]), {
      messages,
      tools,
      values: job.values,
      output: job.output ?? "",
      earlierProblem: job.reask_problem,
    });
  },
  outcome(reply, call, job) {
    const verdict = readJudgeReply(reply);
    if (verdict.ok) return { ...call, kind: "finished", score: verdict.score, reason: verdict.reason };
    return { ...call, kind: job.reask_problem === null ? "reask" : "failed", error: verdict.problem };
  },
});
