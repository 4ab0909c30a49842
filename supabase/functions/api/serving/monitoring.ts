import { z } from "zod";
import {
  type Experiment,
  experimentSchema,
  type NewExperiment,
  newExperimentSchema,
  toExperiment,
} from "../../_shared/contract/serving/experiment.ts";
import { monitorSchema, monitorSettingsSchema, toMonitor } from "../../_shared/contract/serving/monitor.ts";
import type { Db } from "../../_shared/db/client.ts";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { readSavedPrompt, toSavedVersion } from "../../_shared/services/serving/read-saved-prompt.ts";
import { setMonitor } from "../../_shared/services/serving/set-monitor.ts";
import type { Api } from "../caller.ts";

const tags = ["Saved prompts"];
const MONITOR = {
  tags,
  path: "/prompts/saved/{id}/monitor" as const,
  responses: { 200: json(monitorSchema) },
};
const EXPERIMENT = { tags, responses: { 200: json(experimentSchema) } };
const stopSchema = z.object({ promote: z.boolean().optional().describe("Also makes the winner live") });

async function readExperiment(db: Db, p_experiment: string): Promise<Experiment> {
  return toExperiment(found(await db.rpc("read_experiment", { p_experiment }), "Experiment"));
}

/** Callers send what the live version needs, so a version that needs more would fail its share of them. */
async function requireSameInputs(db: Db, id: string, { versions }: NewExperiment): Promise<void> {
  const live = await readSavedPrompt(db, id);
  const stored = unwrap(
    await db
      .from("saved_prompt_versions")
      .select()
      .match({ workspace_id: live.workspace_id, saved_prompt_id: id })
      .in("version", versions),
  );
  for (const { version, variables } of stored.map(toSavedVersion)) {
    const needed = variables.find((name) => !live.variables.includes(name));
    if (needed)
      throw new Refusal(
        400,
        `Version ${version} needs {${needed}}, which the live version's callers do not send.`,
      );
  }
}

export function addMonitoringRoutes(api: Api, runtime: Runtime): void {
  api.openapi(
    route({
      ...MONITOR,
      method: "get",
      summary: "Read its quality, cost, latency and errors by version and day, and its alerts",
      request: { params: idParams },
    }),
    async (context) =>
      context.json(
        toMonitor(
          unwrap(await context.var.caller.db.rpc("read_monitor", { p_saved: context.req.valid("param").id })),
        ),
        200,
      ),
  );

  api.openapi(
    route({
      ...MONITOR,
      method: "put",
      summary: "Score a sample of its calls",
      request: { params: idParams, body: body(monitorSettingsSchema) },
    }),
    async (context) => {
      const [{ db, catalogue }, { id }] = [context.var.caller, context.req.valid("param")];
      await setMonitor(runtime, db, await catalogue(), id, context.req.valid("json"));
      return context.json(toMonitor(unwrap(await db.rpc("read_monitor", { p_saved: id }))), 200);
    },
  );

  api.openapi(
    route({
      ...EXPERIMENT,
      method: "post",
      path: "/prompts/saved/{id}/experiments",
      summary: "Split its traffic between versions",
      request: { params: idParams, body: body(newExperimentSchema) },
    }),
    async (context) => {
      const [{ db }, { id }, asked] = [
        context.var.caller,
        context.req.valid("param"),
        context.req.valid("json"),
      ];
      await requireSameInputs(db, id, asked);
      const started = unwrap(
        await db.rpc("start_experiment", { p_saved: id, p_versions: asked.versions, p_metric: asked.metric }),
      );
      return context.json(await readExperiment(db, started), 200);
    },
  );

  api.openapi(
    route({
      ...EXPERIMENT,
      method: "get",
      path: "/experiments/{id}",
      summary: "Read an experiment's verdict, at any moment",
      request: { params: idParams },
    }),
    async (context) =>
      context.json(await readExperiment(context.var.caller.db, context.req.valid("param").id), 200),
  );

  api.openapi(
    route({
      ...EXPERIMENT,
      method: "post",
      path: "/experiments/{id}/stop",
      summary: "Stop an experiment",
      request: { params: idParams, body: { ...body(stopSchema), required: false } },
    }),
    async (context) => {
      const [{ db }, { id }, { promote }] = [
        context.var.caller,
        context.req.valid("param"),
        context.req.valid("json"),
      ];
      const { winner, saved_prompt_id } = await readExperiment(db, id);
      if (promote && winner === null) throw new Refusal(409, "The experiment has no winner to promote.");
      unwrap(await db.rpc("stop_experiment", { p_experiment: id }));
      if (promote && winner !== null)
        unwrap(await db.from("saved_prompts").update({ live_version: winner }).eq("id", saved_prompt_id));
      return context.json(await readExperiment(db, id), 200);
    },
  );
}
