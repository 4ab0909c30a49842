import { z } from "zod";
import { rowValuesSchema, storedResultSchema } from "../../domain/runs/run-rows.ts";
import { sessionSummarySchema } from "./session-summary.ts";
import { sessionSchema } from "./session.ts";

/** The web app's page for a share link is this, a slash and the token. */
export const SHARED_PATH = "/shared";

export const shareLinkSchema = z.object({ url: z.string(), token: z.string() }).meta({ id: "ShareLink" });

// Anyone with the link reads what follows. Fields are picked, so that a new one stays private until it is named here.

const { prompts } = sessionSchema.shape;

export const sharedSessionSchema = z.object({
  session: sessionSchema
    .pick({
      id: true,
      name: true,
      status: true,
      finished: true,
      progress: true,
      simulated: true,
      variables: true,
      kpis: true,
      created_at: true,
    })
    .extend({
      columns: z.array(z.string()),
      row_count: z.number(),
      prompts: z.array(
        prompts.element.pick({
          id: true,
          label: true,
          provider: true,
          model: true,
          messages: true,
          parameters: true,
          functions: true,
          tool_results: true,
          max_steps: true,
          variable_types: true,
          output_schema: true,
          use_schema: true,
        }),
      ),
    }),
  summary: sessionSummarySchema,
});

const sharedResultSchema = storedResultSchema.pick({
  id: true,
  config_id: true,
  repeat: true,
  output: true,
  thinking: true,
  steps: true,
  error: true,
  stop_reason: true,
  score: true,
  scores: true,
  cost: true,
  latency_ms: true,
  simulated: true,
  imported: true,
});

export const sharedRowSchema = z
  .object({
    id: z.string(),
    position: z.number(),
    number: z.number().describe("Its place in the dataset, from 1"),
    variable_values: rowValuesSchema,
    results: z.array(sharedResultSchema),
  })
  .meta({ id: "SharedSample" });

export type ShareLink = z.infer<typeof shareLinkSchema>;
export type SharedSession = z.infer<typeof sharedSessionSchema>;
export type SharedRow = z.infer<typeof sharedRowSchema>;
