import { z } from "zod";
import { spokenSchema } from "../../domain/conversations/sent-message.ts";
import { LIMITS } from "../../domain/limits.ts";
import { rowValuesSchema } from "../../domain/runs/run-rows.ts";

const dollars = z.number().min(0).max(1_000_000);
const milliseconds = z.number().min(0).max(2e9).transform(Math.round);

function byEvaluator<Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> {
  return z
    .record(z.string().min(1).max(210), value)
    .refine(
      (kpis) => Object.keys(kpis).length <= LIMITS.runEvaluators,
      `At most ${LIMITS.runEvaluators} KPIs`,
    );
}

/** What a client can write. On a result of our own, only `comments` can change. */
export const resultChangesSchema = z
  .object({
    actual_output: z.string().nullable(),
    prompt: z.string().nullable(),
    kpi_results: byEvaluator(
      z.object({ score: z.number().min(0).max(1).nullable(), reason: z.string().nullable().default(null) }),
    ),
    llm_cost: dollars.nullable(),
    llm_latency: milliseconds.nullable(),
    judge_costs: byEvaluator(dollars.nullable()),
    judge_latencies: byEvaluator(milliseconds.nullable()),
    stop_reason: z.string().max(200).nullable(),
    comments: z.string().max(10_000).nullable(),
  })
  .partial();

export const newResultSchema = resultChangesSchema.extend({
  id: z.guid().optional(),
  session_id: z.guid().optional(),
  sample_id: z.guid(),
  /** May be left out when `prompt_id`, or the session, has only one. */
  config_id: z.guid().optional(),
  prompt_id: z.string().optional(),
});

export const resultSchema = z
  .object({
    id: z.string(),
    session_id: z.string(),
    sample_id: z.string(),
    config_id: z.string(),
    prompt_id: z.string(),
    /** From 0; null on an imported result. */
    repeat: z.number().nullable(),
    prompt: z.string().nullable(),
    actual_output: z.string().nullable(),
    error: z.string().nullable(),
    /** The weighted mean of the KPIs. Null unless every one gave a score. */
    score: z.number().nullable(),
    kpi_results: z.record(
      z.string(),
      z.object({
        score: z.number().nullable(),
        reason: z.string().nullable(),
        passed: z.boolean().nullable(),
        error: z.string().nullable(),
      }),
    ),
    /** Dollars. */
    llm_cost: z.number().nullable(),
    /** Milliseconds. */
    llm_latency: z.number().nullable(),
    judge_costs: z.record(z.string(), z.number().nullable()),
    judge_latencies: z.record(z.string(), z.number().nullable()),
    input_tokens: z.number().nullable(),
    output_tokens: z.number().nullable(),
    reasoning_tokens: z.number().nullable(),
    /** The reasoning that the model showed. It is never scored. */
    thinking: z.string().nullable(),
    /** What the user's own code says that its answer is based on. */
    context: z.string().nullable(),
    transcript: z
      .array(spokenSchema)
      .nullable()
      .default(null)
      .describe("Of a conversation: every message, the output included"),
    stop_reason: z.string().nullable(),
    sent: z.record(z.string(), z.unknown()).nullable(),
    reused: z.boolean(),
    simulated: z.boolean(),
    imported: z.boolean(),
    comments: z.string(),
    commented_by: z.string().nullable(),
    created_at: z.string(),
    updated_at: z.string(),
  })
  .meta({ id: "EvaluationResult" });

export const sessionSampleSchema = z
  .object({
    id: z.string(),
    task_id: z.string(),
    session_id: z.string(),
    position: z.number(),
    number: z.number().describe("Its place in the dataset, from 1. Early stopping shuffles only `position`"),
    variable_values: rowValuesSchema,
    created_at: z.string(),
    updated_at: z.string(),
  })
  .meta({ id: "EvaluationSample" });

export const evaluatedSampleSchema = sessionSampleSchema.extend({ results: z.array(resultSchema) });

export type ResultChanges = z.infer<typeof resultChangesSchema>;
export type NewResult = z.infer<typeof newResultSchema>;
export type SessionResult = z.infer<typeof resultSchema>;
export type SessionSample = z.infer<typeof sessionSampleSchema>;
export type EvaluatedSample = z.infer<typeof evaluatedSampleSchema>;
