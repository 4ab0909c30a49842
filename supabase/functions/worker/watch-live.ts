import { z } from "zod";
import { asJson } from "../_shared/db/json.ts";
import { unwrap } from "../_shared/db/unwrap.ts";
import { tallySchema, tallyScores } from "../_shared/domain/stats/live/experiment.ts";
import { scoreEventSchema, watchForFall, watchSchema } from "../_shared/domain/stats/live/fall.ts";
import { logError } from "../_shared/log.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { dueAlertSchema, sendAlert } from "./send-alert.ts";

const streamSchema = z.object({
  saved_prompt_id: z.string(),
  experiment_id: z.string().nullable(),
  events: z.array(scoreEventSchema),
  watch: watchSchema.nullable(),
  tally: tallySchema.nullable(),
  versions: z.array(z.number()).nullable(),
});
const workSchema = z.object({ streams: z.array(streamSchema), alerts: z.array(dueAlertSchema) });

async function look(
  { service }: Runtime,
  { saved_prompt_id, experiment_id, events, watch, tally, versions }: z.infer<typeof streamSchema>,
): Promise<void> {
  const watched = versions ? undefined : watchForFall(watch, events);
  const recorded = await service.rpc("record_live_look", {
    p_saved: saved_prompt_id,
    p_experiment: experiment_id ?? undefined,
    p_events: events.map(({ id }) => id),
    p_state: asJson(watched?.watch ?? tallyScores(tally, versions ?? [], events)),
    p_alerts: watched?.falls ?? [],
  });
  unwrap(recorded);
}

/** Shows saved prompts' new scores to their rules, and sends the alerts that are due. Never throws. */
export async function watchLive(runtime: Runtime): Promise<void> {
  try {
    const { streams, alerts } = workSchema.parse(unwrap(await runtime.service.rpc("take_live_work")));
    await Promise.all([
      ...streams.map((stream) => look(runtime, stream)),
      ...alerts.map((alert) => sendAlert(runtime, alert)),
    ]);
  } catch (error) {
    logError("live_watch_failed", error);
  }
}
