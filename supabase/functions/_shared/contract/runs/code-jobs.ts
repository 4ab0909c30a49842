import { z } from "zod";
import { scoredOutputSchema } from "../../domain/evaluators/scored-output.ts";
import { LIMITS } from "../../domain/limits.ts";
import { rowValuesSchema } from "../../domain/runs/run-rows.ts";

export const MOST_CODE_JOBS = 512;

const id = z.guid().describe("The job's");

const outcomeSchema = z.union([
  z.object({ id, error: z.string().min(1) }),
  z.object({ id, score: z.number().min(0).max(1), reason: z.string().default("") }),
  z.object({
    id,
    output: z.string(),
    context: z.string().nullish(),
    cost: z
      .number()
      .min(0)
      .max(LIMITS.runCapDollars)
      .nullish()
      .describe("Dollars. It is shown, and never charged"),
    latency_ms: z.int32().min(0).nullish(),
  }),
]);

export const codeExchangeSchema = z.object({
  runner: z.guid().describe("Made up by the client, and the same in all its requests"),
  outcomes: z.array(outcomeSchema).max(MOST_CODE_JOBS).default([]),
  held: z
    .array(z.guid())
    .max(4 * MOST_CODE_JOBS)
    .default([])
    .describe("The jobs to keep. Others go back to the queue"),
  take: z.number().int().min(0).max(MOST_CODE_JOBS).default(0),
});

export const codeBatchSchema = z.object({
  running: z.boolean(),
  lease_seconds: z.number().describe("Ask again well within this, or the session pauses"),
  jobs: z.array(
    z.object({
      id: z.guid(),
      prompt_id: z.guid(),
      kpi_id: z.guid().nullable().describe("Null when a target is to be run"),
      variable_values: rowValuesSchema,
      result: scoredOutputSchema.nullable().describe("What the KPI is to score"),
    }),
  ),
});

export type CodeOutcome = z.input<typeof outcomeSchema>;
export type CodeBatch = z.infer<typeof codeBatchSchema>;
export type CodeJob = CodeBatch["jobs"][number];
