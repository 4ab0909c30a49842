import {
  createSessionSchema,
  newSessionSchema,
  estimateSchema,
  planEstimateSchema,
  sessionSchema,
} from "../../_shared/contract/runs/session.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { createRun, planRun } from "../../_shared/services/runs/create-run.ts";
import { estimatePlan, estimateRun } from "../../_shared/services/runs/estimate.ts";
import { readSession, readStoredRun } from "../../_shared/services/runs/read-run.ts";
import type { Api } from "../caller.ts";

const tags = ["Evaluation sessions"];
const responses = { 200: json(sessionSchema, "The session") };
const ESTIMATE = "The number of calls, and the expected and the worst-case cost";

export function addRunRoutes(api: Api): void {
  api.openapi(
    route({
      method: "post",
      path: "/evaluation-sessions",
      tags,
      summary: "Create a session, not yet running",
      request: { body: body(newSessionSchema) },
      responses,
    }),
    async (context) => {
      const { caller } = context.var;
      const request = context.req.valid("json");
      const id = await createRun(caller.db, await caller.catalogue(request.task_id), request);
      return context.json(await readSession(caller.db, id), 200);
    },
  );

  api.openapi(
    route({
      method: "get",
      path: "/evaluation-sessions/{id}",
      tags,
      summary: "Read a session",
      request: { params: idParams },
      responses,
    }),
    async (context) =>
      context.json(await readSession(context.var.caller.db, context.req.valid("param").id), 200),
  );

  api.openapi(
    route({
      method: "post",
      path: "/evaluation-sessions/estimate",
      tags,
      summary: "Estimate a session without creating it",
      request: { body: body(createSessionSchema) },
      responses: { 200: json(planEstimateSchema, ESTIMATE) },
    }),
    async (context) => {
      const { caller } = context.var;
      const request = context.req.valid("json");
      const plan = await planRun(caller.db, await caller.catalogue(request.task_id), request);
      const estimate = await estimatePlan(caller.db, plan, request.config.repeats);
      return context.json({ ...estimate, labels: plan.configs.map(({ label }) => label) }, 200);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/evaluation-sessions/{id}/estimate",
      tags,
      summary: "Estimate a whole session",
      request: { params: idParams },
      responses: { 200: json(estimateSchema, ESTIMATE) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      return context.json(await estimateRun(db, await readStoredRun(db, context.req.valid("param").id)), 200);
    },
  );
}
