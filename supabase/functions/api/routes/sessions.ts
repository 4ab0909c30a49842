import { unwrap } from "../../_shared/db/unwrap.ts";
import { createSessionSchema, sessionSchema } from "../../_shared/domain/session.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { createSession } from "../../_shared/services/create-session.ts";
import { readSession } from "../../_shared/services/read-session.ts";
import { wakeWorker } from "../../_shared/services/wake-worker.ts";
import type { Api } from "../caller.ts";

const tags = ["Evaluation sessions"];
const responses = { 200: json(sessionSchema, "The session") };

const COMMANDS = [
  { action: "start", command: "start_run", summary: "Start a session" },
  { action: "cancel", command: "cancel_run", summary: "Stop a session, keeping its results" },
  { action: "resume", command: "resume_run", summary: "Continue a paused or cancelled session" },
  { action: "retry-failed", command: "retry_failed", summary: "Repeat only the calls that failed" },
] as const;

export function addSessionRoutes(api: Api, runtime: Runtime): void {
  api.openapi(
    route({
      method: "post",
      path: "/evaluation-sessions",
      tags,
      summary: "Create a session, not yet running",
      request: { body: body(createSessionSchema) },
      responses,
    }),
    async (context) => {
      const { caller } = context.var;
      const id = await createSession(caller.db, await caller.catalogue(), context.req.valid("json"));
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

  for (const { action, command, summary } of COMMANDS) {
    api.openapi(
      route({
        method: "post",
        path: `/evaluation-sessions/{id}/${action}`,
        tags,
        summary,
        request: { params: idParams },
        responses,
      }),
      async (context) => {
        const { db } = context.var.caller;
        const { id } = context.req.valid("param");
        unwrap(await db.rpc(command, { p_run: id }));
        wakeWorker(runtime);
        return context.json(await readSession(db, id), 200);
      },
    );
  }
}
