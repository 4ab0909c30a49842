import { ZodError } from "zod";
import { runCheck } from "../_shared/domain/evaluators/checks/run-check.ts";
import { promptSchema } from "../_shared/domain/prompts/prompt.ts";
import { cleanText, messageOf, truncate } from "../_shared/domain/text.ts";
import { describeIssues } from "../_shared/http/errors.ts";
import { type Attempt, callModel } from "../_shared/llm/call-model.ts";
import { listingOf } from "../_shared/llm/live-models.ts";
import { ownConnection } from "../_shared/llm/own-connection.ts";
import { buildRequest, inputTokenBound, type Question, sentParameters } from "../_shared/llm/request.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { emptyReplyProblem, generationQuestion } from "../_shared/services/calls/generate.ts";
import {
  evaluatorForRow,
  expectedValue,
  judgeQuestion,
  judgeSchema,
  readJudgeReply,
  runEvaluatorSchema,
} from "../_shared/services/calls/judge.ts";
import type { Batch, Job, Outcome } from "./batch.ts";
import { outcomeOfFailure } from "./retry-policy.ts";

/** What the queue calls the provider of an evaluator that needs no model. */
const CHECK_PROVIDER = "_check";

function questionOf(job: Job, batch: Batch): Question {
  const prompt = promptSchema.parse(batch.configs[job.config_id]);
  if (job.evaluator_id === null) return generationQuestion(prompt, job.values);
  return judgeQuestion(judgeSchema.parse(batch.evaluators[job.evaluator_id]), {
    messages: prompt.messages,
    tools: prompt.tools,
    values: job.values,
    output: job.output ?? "",
    earlierProblem: job.reask_problem,
  });
}

function outcomeOfReply(job: Job, { reply, latencyMs, charge }: Extract<Attempt, { ok: true }>): Outcome {
  const call = { ...charge, stop_reason: reply.stopReason, latency_ms: latencyMs };
  if (job.evaluator_id === null) {
    const error = emptyReplyProblem(reply);
    const record = { ...call, thinking: reply.thinking || undefined };
    return error ? { ...record, kind: "failed", error } : { ...record, kind: "finished", output: reply.text };
  }
  const verdict = readJudgeReply(reply);
  if (verdict.ok) return { ...call, kind: "finished", score: verdict.score, reason: verdict.reason };
  return { ...call, kind: job.reask_problem === null ? "reask" : "failed", error: verdict.problem };
}

function outcomeOfCheck({ lease_id, config_id, evaluator_id, values, output }: Job, batch: Batch): Outcome {
  const check = evaluatorForRow(runEvaluatorSchema.parse(batch.evaluators[evaluator_id ?? ""]), values);
  const { response_schema: responseSchema } = promptSchema.parse(batch.configs[config_id]);
  const expected = expectedValue(check.expected_column, values);
  const verdict = runCheck(check, { output: output ?? "", expected, responseSchema });
  if (!verdict.ok) return { lease_id, kind: "failed", error: verdict.problem };
  return { lease_id, kind: "finished", score: verdict.score, reason: verdict.reason, labels: verdict.labels };
}

async function attemptJob(runtime: Runtime, job: Job, batch: Batch): Promise<Outcome> {
  const { lease_id } = job;
  const own = batch.connections.find(({ id }) => id === job.connection);
  const connection = own
    ? await ownConnection(runtime.settings, own)
    : runtime.platform.find(({ provider }) => job.connection === `platform:${provider}`);
  if (!connection) {
    return {
      lease_id,
      kind: "pause",
      code: "no_connection",
      error: `No connection serves the provider "${job.provider}".`,
    };
  }
  const question = questionOf(job, batch);
  const rules = batch.models.find(({ provider, id }) => provider === job.provider && id === job.model);
  const request = buildRequest(
    question,
    connection,
    job.model,
    rules,
    await listingOf(connection, job.model),
  );

  // A variable that is used many times makes the request larger than the queue guessed, and than it reserved for.
  const inputBound = inputTokenBound(request);
  if (inputBound > job.input_bound) return { lease_id, kind: "returned", input_bound: inputBound };

  const lease = { id: lease_id, connection, inputBound, outputBound: question.parameters.maxTokens };
  const attempt = await callModel(lease, request, runtime.settings.ASSAY_CALL_TIMEOUT_SECONDS);
  const outcome = attempt.ok
    ? outcomeOfReply(job, attempt)
    : outcomeOfFailure(attempt.failure, job.attempt, attempt.charge);
  return job.evaluator_id === null ? { ...outcome, sent: sentParameters(request) } : outcome;
}

/** Makes a job's call. Never throws: a job that cannot be built is an error with a reason. */
export async function performJob(runtime: Runtime, job: Job, batch: Batch): Promise<Outcome> {
  try {
    return job.provider === CHECK_PROVIDER
      ? outcomeOfCheck(job, batch)
      : await attemptJob(runtime, job, batch);
  } catch (error) {
    const cause = error instanceof ZodError ? describeIssues(error) : messageOf(error);
    const preface = job.provider === CHECK_PROVIDER ? "" : "The request could not be built: ";
    return {
      lease_id: job.lease_id,
      kind: "failed",
      error: truncate(cleanText(preface + cause), 600),
    };
  }
}
