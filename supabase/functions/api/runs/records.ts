import { z } from "zod";
import type { Db } from "../../_shared/db/client.ts";
import { tablePage } from "../../_shared/db/table-page.ts";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import { RUN_STATUSES, type Session, sessionSchema } from "../../_shared/contract/runs/session.ts";
import { answerPage, type Page, pageQuery, type PageQuery } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import { readSession, STORED_RUN, toSession } from "../../_shared/services/runs/read-run.ts";
import type { Api } from "../caller.ts";

const tags = ["Evaluation sessions"];
const responses = { 200: json(sessionSchema, "The session") };

const changesSchema = z.object({
  name: z.string().min(1).max(300).optional(),
  description: z.string().max(10_000).optional(),
  /** `archived` archives it, and any other brings it back. The server owns the rest. */
  status: z.enum(RUN_STATUSES).optional(),
});

async function listSessions(db: Db, asked: PageQuery, taskId?: string): Promise<Page<Session>> {
  const page = await tablePage(
    () =>
      db
        .from("runs")
        .select(STORED_RUN, { count: "exact" })
        .match(taskId ? { task_id: taskId } : {})
        .order("created_at", { ascending: false })
        .order("id"),
    asked,
    toSession,
  );
  if (page.total === 0 && taskId)
    found(await db.from("tasks").select("id").eq("id", taskId).maybeSingle(), "Task");
  return page;
}

function addListRoutes(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/evaluation-sessions",
      tags,
      summary: "List sessions, newest first",
      request: { query: pageQuery.extend({ task_id: z.guid().optional() }) },
      responses: { 200: json(z.array(sessionSchema)) },
    }),
    async (context) => {
      const query = context.req.valid("query");
      const { db, lists } = context.var.caller;
      return answerPage(
        context,
        query,
        await listSessions(query.task_id ? db : lists(), query, query.task_id),
      );
    },
  );

  api.openapi(
    route({
      method: "get",
      path: "/evaluation-sessions/latest-by-task/{id}",
      tags,
      summary: "Read a task's newest session",
      request: { params: idParams },
      responses,
    }),
    async (context) => {
      const first = { limit: 1, offset: 0 };
      const [latest] = (await listSessions(context.var.caller.db, first, context.req.valid("param").id))
        .items;
      if (!latest) throw new Refusal(404, "Session not found");
      return context.json(latest, 200);
    },
  );
}

export function addRunRecordRoutes(api: Api): void {
  addListRoutes(api);

  api.openapi(
    route({
      method: "put",
      path: "/evaluation-sessions/{id}",
      tags,
      summary: "Rename, describe or archive a session",
      request: { params: idParams, body: body(changesSchema) },
      responses,
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = context.req.valid("param");
      const { name, description, status } = context.req.valid("json");
      const p_archived = status && status === "archived";
      unwrap(await db.rpc("update_run", { p_run: id, p_name: name, p_description: description, p_archived }));
      return context.json(await readSession(db, id), 200);
    },
  );

  api.openapi(
    route({
      method: "delete",
      path: "/evaluation-sessions/{id}",
      tags,
      summary: "Delete a session with its samples and results",
      request: { params: idParams },
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      unwrap(await context.var.caller.db.rpc("delete_run", { p_run: context.req.valid("param").id }));
      return context.body(null, 204);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/evaluation-sessions/notify-session-complete",
      tags,
      summary: "Read a session. It completes by itself, once every sample has its results",
      request: { body: body(z.object({ session_id: z.guid() })) },
      responses,
    }),
    async (context) =>
      context.json(await readSession(context.var.caller.db, context.req.valid("json").session_id), 200),
  );
}
