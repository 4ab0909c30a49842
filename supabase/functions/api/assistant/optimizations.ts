import type { z } from "zod";
import {
  budgetSchema,
  newOptimizationSchema,
  type Optimization,
  optimizationEstimateSchema,
  optimizationSchema,
  toOptimization,
} from "../../_shared/contract/assistant/optimization.ts";
import type { Db } from "../../_shared/db/client.ts";
import { asJson } from "../../_shared/db/json.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { planOptimization } from "../../_shared/services/assistant/plan-optimization.ts";
import { wakeWorker } from "../../_shared/services/runs/wake-worker.ts";
import type { Api } from "../caller.ts";

const tags = ["Optimiser"];
const ONE = { tags, responses: { 200: json(optimizationSchema, "The optimisation") } };
const NEW = { method: "post" as const, request: { params: idParams, body: body(newOptimizationSchema) } };

async function read(db: Db, p_optimization: string): Promise<Optimization> {
  return toOptimization(unwrap(await db.rpc("read_optimization", { p_optimization })));
}

function budgetOf({ max_cost, max_calls }: z.infer<typeof budgetSchema> = {}): {
  p_max_cost?: number;
  p_max_calls?: number;
} {
  return { p_max_cost: max_cost ?? undefined, p_max_calls: max_calls ?? undefined };
}

export function addOptimizationRoutes(api: Api, runtime: Runtime): void {
  api.openapi(
    route({
      ...NEW,
      tags,
      path: "/tasks/{id}/optimizations/estimate",
      summary: "See what a budget buys",
      responses: { 200: json(optimizationEstimateSchema) },
    }),
    async (context) => {
      const { db, catalogue } = context.var.caller;
      const { estimate } = await planOptimization(
        db,
        await catalogue(),
        context.req.valid("param").id,
        context.req.valid("json"),
      );
      return context.json(estimate, 200);
    },
  );

  api.openapi(
    route({
      ...ONE,
      ...NEW,
      path: "/tasks/{id}/optimizations",
      summary: "Start optimising a prompt within a budget",
    }),
    async (context) => {
      const { db, catalogue } = context.var.caller;
      const [p_task, asked] = [context.req.valid("param").id, context.req.valid("json")];
      const { plan, datasetId, evaluators } = await planOptimization(db, await catalogue(), p_task, asked);
      const created = await db.rpc("create_optimization", {
        p_task,
        p_dataset: datasetId,
        p_plan: asJson(plan),
        p_evaluators: asJson(evaluators),
        ...budgetOf(asked),
      });
      const id = unwrap(created);
      wakeWorker(runtime);
      return context.json(await read(db, id), 200);
    },
  );

  api.openapi(
    route({
      ...ONE,
      method: "get",
      path: "/optimizations/{id}",
      summary: "Read an optimisation",
      request: { params: idParams },
    }),
    async (context) => context.json(await read(context.var.caller.db, context.req.valid("param").id), 200),
  );

  api.openapi(
    route({
      ...ONE,
      method: "post",
      path: "/optimizations/{id}/cancel",
      summary: "Stop it, and keep its best so far",
      request: { params: idParams },
    }),
    async (context) => {
      const [{ db }, { id }] = [context.var.caller, context.req.valid("param")];
      unwrap(await db.rpc("cancel_optimization", { p_optimization: id }));
      return context.json(await read(db, id), 200);
    },
  );

  api.openapi(
    route({
      ...ONE,
      method: "post",
      path: "/optimizations/{id}/resume",
      summary: "Go on, perhaps with a larger budget",
      request: { params: idParams, body: { ...body(budgetSchema), required: false } },
    }),
    async (context) => {
      const [{ db }, { id }] = [context.var.caller, context.req.valid("param")];
      unwrap(
        await db.rpc("resume_optimization", { p_optimization: id, ...budgetOf(context.req.valid("json")) }),
      );
      wakeWorker(runtime);
      return context.json(await read(db, id), 200);
    },
  );

  api.openapi(
    route({
      tags,
      method: "delete",
      path: "/optimizations/{id}",
      summary: "Delete it. Its test session stays",
      request: { params: idParams },
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      unwrap(
        await context.var.caller.db.rpc("delete_optimization", {
          p_optimization: context.req.valid("param").id,
        }),
      );
      return context.body(null, 204);
    },
  );
}
