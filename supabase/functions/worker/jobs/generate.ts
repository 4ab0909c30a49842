import { afterReply, isConversation } from "../../_shared/domain/conversations/steps.ts";
import { byteSize } from "../../_shared/domain/models/input-size.ts";
import { emptyReplyProblem, generationQuestion } from "../../_shared/services/calls/generate.ts";
import { promptIn } from "../batch.ts";
import { checkAtOnce } from "./check.ts";
import { modelJob } from "./model-job.ts";

/** More than a dialect adds to one message. */
const MESSAGE_FRAME_BYTES = 200;

/** Runs a configuration's prompt on one row. A conversation goes back to the queue after each call. */
export const generate = modelJob({
  matches: (job) => job.evaluator_id === null,
  recordsRequest: true,
  question: (job, batch) => generationQuestion(promptIn(batch, job.config_id), job.values, job.steps ?? []),
  outcome(reply, call, job, batch) {
    const error = emptyReplyProblem(reply);
    const record = { ...call, thinking: reply.thinking || undefined };
    if (error) return { ...record, kind: "failed", error };
    const prompt = promptIn(batch, job.config_id);
    if (!isConversation(prompt)) {
      const facts = { cost: null, latency_ms: call.latency_ms ?? null, stop_reason: reply.stopReason };
      const checks = checkAtOnce({ output: reply.text, context: null, ...facts }, job, batch);
      return { ...record, kind: "finished", output: reply.text, checks };
    }

    const { steps, stopReason } = afterReply(prompt, job.values, job.steps ?? [], reply);
    if (stopReason !== undefined)
      return { ...record, kind: "finished", output: reply.text, steps, stop_reason: stopReason };
    const added = steps.slice(job.steps?.length ?? 0);
    const input_bound =
      job.input_bound + byteSize(JSON.stringify(added)) + added.length * MESSAGE_FRAME_BYTES;
    return { ...call, kind: "step", steps, input_bound };
  },
});
