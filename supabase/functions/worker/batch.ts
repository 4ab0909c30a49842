import { z } from "zod";
import { asJson } from "../_shared/db/json.ts";
import { unwrap } from "../_shared/db/unwrap.ts";
import { type Spoken, spokenSchema } from "../_shared/domain/conversations/sent-message.ts";
import type { Finding } from "../_shared/domain/evaluators/checks/check.ts";
import { scoredOutputSchema } from "../_shared/domain/evaluators/scored-output.ts";
import { modelRulesSchema } from "../_shared/domain/models/model.ts";
import { fixedPromptSchema, type RowValues } from "../_shared/domain/prompts/prompt.ts";
import { lookSchema } from "../_shared/domain/stats/stopping/stopping-rule.ts";
import type { Charge } from "../_shared/llm/call-model.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { judgeSchema, runEvaluatorSchema } from "../_shared/services/calls/judge.ts";
import type { PairWinner } from "../_shared/domain/evaluators/pairwise-prompt.ts";

const jobSchema = z.object({
  lease_id: z.string(),
  run_id: z.string(),
  workspace_id: z.string(),
  connection: z.string(),
  provider: z.string(),
  model: z.string(),
  config_id: z.string(),
  evaluator_id: z.string().nullable(),
  attempt: z.number(),
  input_bound: z.number(),
  reask_problem: z.string().nullable(),
  /** About how many bytes of files the call sends. */
  file_load: z.number(),
  /** What has been said so far, when this is a later call of a conversation. */
  steps: z.array(spokenSchema).nullable(),
  // Taken as it is: copying it would drop a column called __proto__.
  values: z.custom<RowValues>(),
  /** The evaluators that can score this generation's output without a model. */
  checks: z.array(z.string()),
  /** What is to be scored. */
  result: scoredOutputSchema.nullable(),
  /** What a pairwise judge is shown second. */
  rival: scoredOutputSchema.extend({ config_id: z.string() }).nullable(),
});

const batchSchema = z.object({
  jobs: z.array(jobSchema),
  // Users write these, so each is checked when its job runs, and a bad one fails that job alone.
  configs: z.record(z.string(), z.unknown()),
  evaluators: z.record(z.string(), z.unknown()),
  models: z.array(modelRulesSchema.extend({ provider: z.string(), id: z.string() })),
  connections: z.array(z.looseObject({ id: z.string() })),
  slots: z.record(z.string(), z.number()),
  running_runs: z.array(z.string()),
  /** Large runs that have nothing left. */
  to_complete: z.array(z.string()),
  looks: z.array(lookSchema.extend({ run_id: z.string() })),
  leases: z.array(z.string()),
  /** People are waiting for the same cores. */
  is_crowded: z.boolean(),
});

export type Job = z.infer<typeof jobSchema>;
export type Batch = z.infer<typeof batchSchema>;

/** Reads one of a batch's configurations or evaluators once, however many jobs share it. */
function readOnce<Value>(
  part: "configs" | "evaluators",
  schema: z.ZodType<Value>,
): (batch: Batch, id: string | null) => Value {
  const known = new WeakMap<object, Value>();
  return (batch, id) => {
    const stored = batch[part][id ?? ""] as object;
    if (!known.has(stored)) {
      const value = schema.parse(stored);
      known.set(stored, value);
    }
    return known.get(stored) as Value;
  };
}

export const promptIn = readOnce("configs", fixedPromptSchema);
export const evaluatorIn = readOnce("evaluators", runEvaluatorSchema);
export const judgeIn = readOnce("evaluators", judgeSchema);

/** What a result or a score records about its call, whether that gave an answer or not. */
export interface CallRecord {
  sent?: object;
  thinking?: string;
  stop_reason?: string;
  latency_ms?: number;
  steps?: Spoken[];
}

export type Verdict = Pick<Finding, "score" | "reason" | "labels" | "fields">;

/** `schemas/queue/hand_in.sql` says what each kind does. */
export type Outcome = Charge &
  CallRecord &
  (
    | { kind: "finished"; output: string; checks?: Record<string, Verdict> }
    | ({ kind: "finished" } & Verdict)
    | { kind: "finished"; winner: PairWinner; reason: string }
    | { kind: "step"; input_bound: number }
    | { kind: "finished"; score: 1; reason: string; skipped: true }
    | { kind: "failed" | "reask"; error: string }
    | { kind: "retry"; error: string; delay_ms: number; throttled: boolean }
    | { kind: "pause"; error: string; code: "provider_quota" | "provider_key" | "no_connection" }
    | { kind: "returned"; input_bound?: number }
  );

export interface Exchange {
  workerId: string;
  outcomes: Outcome[];
  /** The leases to renew. */
  held: string[];
  /** The most jobs to claim. */
  take: number;
  /** The connections for which few jobs need be held ready. */
  slow: string[];
  /** Those for which many must be. */
  fast: string[];
}

/** Safe to repeat when its answer is lost: an outcome counts once, and a claim that never arrived is undone. */
export async function exchangeBatch(
  { service, settings, platform }: Runtime,
  exchange: Exchange,
): Promise<Batch> {
  const call = service.rpc("worker_batch", {
    p_worker: exchange.workerId,
    p_outcomes: asJson(exchange.outcomes),
    p_held: exchange.held,
    p_take: exchange.take,
    p_slow: exchange.slow,
    p_fast: exchange.fast,
    p_lease_seconds: settings.ASSAY_LEASE_SECONDS,
    p_platform: Object.fromEntries(platform.map(({ provider, concurrency }) => [provider, concurrency])),
  });
  return batchSchema.parse(unwrap(await call));
}
