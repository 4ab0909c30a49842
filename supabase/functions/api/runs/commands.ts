import type { PostgrestSingleResponse } from "@supabase/supabase-js";
import type { Db } from "../../_shared/db/client.ts";
import { asJson } from "../../_shared/db/json.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import {
  estimateSchema,
  newCapSchema,
  rescoreSchema,
  type Session,
  sessionSchema,
} from "../../_shared/contract/runs/session.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { estimateRescore } from "../../_shared/services/runs/estimate.ts";
import { planRescore } from "../../_shared/services/runs/plan-evaluators.ts";
import { readSession, readStoredRun } from "../../_shared/services/runs/read-run.ts";
import { wakeWorker } from "../../_shared/services/runs/wake-worker.ts";
import type { Api } from "../caller.ts";

const COMMAND = {
  method: "post" as const,
  tags: ["Evaluation sessions"],
  responses: { 200: json(sessionSchema, "The session") },
};

const FREE_COMMANDS = [
  { action: "cancel", command: "cancel_run", summary: "Stop a session, keeping its results" },
  {
    action: "undo-rescore",
    command: "undo_rescore",
    summary: "Bring back the scores from before a re-score",
  },
] as const;

const SPENDING_COMMANDS = [
  { action: "start", command: "start_run", summary: "Start a session" },
  { action: "resume", command: "resume_run", summary: "Continue a paused or cancelled session" },
  {
    action: "retry-failed",
    command: "retry_failed",
    summary: "Repeat the calls that failed, and resume a paused or cancelled session",
  },
] as const;

export function addRunCommandRoutes(api: Api, runtime: Runtime): void {
  function sessionAfter(db: Db, id: string, answer: PostgrestSingleResponse<undefined>): Promise<Session> {
    unwrap(answer);
    wakeWorker(runtime);
    return readSession(db, id);
  }

  for (const { action, command, summary } of FREE_COMMANDS) {
    api.openapi(
      route({
        ...COMMAND,
        path: `/evaluation-sessions/{id}/${action}`,
        summary,
        request: { params: idParams },
      }),
      async (context) => {
        const { db } = context.var.caller;
        const { id } = context.req.valid("param");
        return context.json(await sessionAfter(db, id, await db.rpc(command, { p_run: id })), 200);
      },
    );
  }

  for (const { action, command, summary } of SPENDING_COMMANDS) {
    api.openapi(
      route({
        ...COMMAND,
        path: `/evaluation-sessions/{id}/${action}`,
        summary: `${summary}, optionally under a new cost cap`,
        request: { params: idParams, body: body(newCapSchema) },
      }),
      async (context) => {
        const { db } = context.var.caller;
        const { id } = context.req.valid("param");
        const answer = await db.rpc(command, { p_run: id, p_max_cost: context.req.valid("json").max_cost });
        return context.json(await sessionAfter(db, id, answer), 200);
      },
    );
  }

  api.openapi(
    route({
      ...COMMAND,
      path: "/evaluation-sessions/{id}/rescore",
      summary: "Score the stored outputs with changed evaluators",
      request: { params: idParams, body: body(rescoreSchema) },
    }),
    async (context) => {
      const { caller } = context.var;
      const { kpis, max_cost } = context.req.valid("json");
      const run = await readStoredRun(caller.db, context.req.valid("param").id);
      const evaluators = await planRescore(caller.db, await caller.catalogue(), run, kpis);
      const answer = await caller.db.rpc("rescore_run", {
        p_run: run.id,
        p_evaluators: asJson(evaluators),
        p_max_cost: max_cost,
      });
      return context.json(await sessionAfter(caller.db, run.id, answer), 200);
    },
  );

  api.openapi(
    route({
      ...COMMAND,
      path: "/evaluation-sessions/{id}/rescore/estimate",
      summary: "Estimate a re-score without starting it",
      request: { params: idParams, body: body(rescoreSchema.pick({ kpis: true })) },
      responses: {
        200: json(estimateSchema, "The number of calls, and the expected and the worst-case cost"),
      },
    }),
    async (context) => {
      const { caller } = context.var;
      const run = await readStoredRun(caller.db, context.req.valid("param").id);
      const evaluators = await planRescore(
        caller.db,
        await caller.catalogue(),
        run,
        context.req.valid("json").kpis,
      );
      return context.json(await estimateRescore(caller.db, run, evaluators), 200);
    },
  );
}
