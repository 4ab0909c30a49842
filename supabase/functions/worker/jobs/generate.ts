import { promptSchema } from "../../_shared/domain/prompts/prompt.ts";
import { emptyReplyProblem, generationQuestion } from "../../_shared/services/calls/generate.ts";
import { modelJob } from "./model-job.ts";

/** Runs a configuration's prompt on one row. */
export const generate = modelJob({
  matches: (job) => job.evaluator_id === null,
  recordsRequest: true,
  question: (job, batch) => generationQuestion(promptSchema.parse(batch.configs[job.config_id]), job.values),
  outcome(reply, call) {
    const error = emptyReplyProblem(reply);
    const record = { ...call, thinking: reply.thinking || undefined };
    return error ? { ...record, kind: "failed", error } : { ...record, kind: "finished", output: reply.text };
  },
});
