import { z } from "zod";
import { anytimeInterval, tallySchema, tallyScores, winnerOf } from "../../domain/stats/live/experiment.ts";
import { scoreEventSchema } from "../../domain/stats/live/fall.ts";
import { intervalSchema } from "../../domain/stats/verdict/comparisons.ts";
import { versionNumberSchema } from "./saved-prompt.ts";

export const newExperimentSchema = z.object({
  versions: z.array(versionNumberSchema).min(2).max(4),
  metric: z
    .string()
    .min(1)
    .max(200)
    .default("feedback")
    .describe("feedback, or the name of one of the monitor's KPIs"),
});

export const experimentSchema = z
  .object({
    id: z.guid(),
    saved_prompt_id: z.guid(),
    status: z.enum(["running", "stopped"]),
    metric: z.string(),
    arms: z.array(
      z.object({
        version: z.number(),
        calls: z.number(),
        scored: z.number().describe("Users, each with their first score"),
        mean: z.number().nullable(),
        ci: intervalSchema.describe("Widened, so that it may be read at any moment"),
      }),
    ),
    winner: z.number().nullable(),
    created_at: z.string(),
  })
  .meta({ id: "Experiment" });

export type NewExperiment = z.infer<typeof newExperimentSchema>;
export type Experiment = z.infer<typeof experimentSchema>;

const storedSchema = z.looseObject({
  versions: z.array(z.number()),
  calls: z.array(z.number()),
  tally: tallySchema.nullable(),
  events: z.array(scoreEventSchema),
  stopped_at: z.string().nullable(),
});

/** From what the `read_experiment` database function gives. */
export function toExperiment(answer: unknown): Experiment {
  const { versions, calls, events, ...stored } = storedSchema.parse(answer);
  const tally = tallyScores(stored.tally, versions, events);
  return experimentSchema.parse({
    ...stored,
    status: stored.stopped_at ? "stopped" : "running",
    arms: tally.arms.map((arm, index) => ({
      version: versions[index],
      calls: calls[index],
      scored: arm.users,
      mean: arm.users > 0 ? arm.sum / arm.users : null,
      ci: anytimeInterval(arm),
    })),
    winner: winnerOf(tally, versions),
  });
}
