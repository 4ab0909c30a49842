import { z } from "zod";
import { RUN_STATUSES } from "./session.ts";
import { baselineVerdictSchema } from "../../domain/stats/baselines/baseline.ts";
import { runVerdictSchema } from "../../domain/stats/verdict/run-verdict.ts";

/** The answer of `GET /evaluation-sessions/{id}/summary`. */
export const sessionSummarySchema = runVerdictSchema.extend({
  status: z.enum(RUN_STATUSES),
  provisional: z.boolean().describe("True until the session has completed; its figures may still change"),
  simulated: z.boolean(),
  baseline: baselineVerdictSchema.extend({ session_id: z.guid() }).optional(),
});

export type SessionSummary = z.infer<typeof sessionSummarySchema>;
