import { type Attempt, callModel, type Charge } from "../../_shared/llm/call-model.ts";
import { ownConnection } from "../../_shared/llm/own-connection.ts";
import { type Question, sentParameters } from "../../_shared/llm/request.ts";
import type { Reply } from "../../_shared/llm/reply.ts";
import { checkQuestion, prepareCall } from "../../_shared/services/calls/prepare-call.ts";
import type { Batch, CallRecord, Job, Outcome } from "../batch.ts";
import { outcomeOfFailure } from "../retry-policy.ts";
import type { JobKind } from "./job-kind.ts";

interface ModelJob extends Pick<JobKind, "matches"> {
  question: (job: Job, batch: Batch) => Question;
  outcome: (reply: Reply, call: Charge & CallRecord, job: Job, batch: Batch) => Outcome;
  /** True when the outcome records the parameters that were sent. */
  recordsRequest?: boolean;
}

function recordOf({ reply, latencyMs, charge }: Extract<Attempt, { ok: true }>): Charge & CallRecord {
  return { ...charge, stop_reason: reply.stopReason, latency_ms: latencyMs };
}

/** A kind of job that is one model call. The connection, the reservation and retries are the same for all. */
export function modelJob(kind: ModelJob): JobKind {
  return {
    matches: kind.matches,
    errorPreface: "The request could not be built: ",
    async perform(job, batch, runtime) {
      const { settings, platform } = runtime;
      const { lease_id } = job;
      const own = batch.connections.find(({ id }) => id === job.connection);
      const connection = own
        ? await ownConnection(settings, own)
        : platform.find(({ provider }) => job.connection === `platform:${provider}`);
      if (!connection) {
        const error = `No connection serves the provider "${job.provider}".`;
        return { lease_id, kind: "pause", code: "no_connection", error };
      }
      const question = kind.question(job, batch);
      const catalogued = batch.models.find(
        ({ provider, id }) => provider === job.provider && id === job.model,
      );
      const checked = await checkQuestion(runtime, job.workspace_id, question);
      const { inputBound, ...prepared } = await prepareCall(runtime, checked, {
        connection,
        model: job.model,
        catalogued,
      });

      // Files, or a variable that is used many times, make the request larger than the queue guessed and reserved for.
      if (inputBound > job.input_bound) return { lease_id, kind: "returned", input_bound: inputBound };

      const request = await prepared.request();
      const lease = { id: lease_id, connection, inputBound, outputBound: question.parameters.maxTokens };
      const attempt = await callModel(lease, request, settings.ASSAY_CALL_TIMEOUT_SECONDS);
      const outcome = attempt.ok
        ? kind.outcome(attempt.reply, recordOf(attempt), job, batch)
        : outcomeOfFailure(attempt.failure, job.attempt, attempt.charge);
      return kind.recordsRequest ? { ...outcome, sent: sentParameters(request) } : outcome;
    },
  };
}
