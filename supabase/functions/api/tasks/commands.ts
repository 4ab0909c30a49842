import { z } from "zod";
import { namedSchema, nameUsesSchema, renameSchema } from "../../_shared/contract/datasets/renaming.ts";
import { taskChangesSchema, taskSchema } from "../../_shared/contract/tasks/task.ts";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import { taskContentsSchema } from "../../_shared/domain/tasks/task-contents.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { findUses, renameEverywhere } from "../../_shared/services/renaming/rename.ts";
import { readTask } from "../../_shared/services/tasks/read-task.ts";
import type { Api } from "../caller.ts";

const tags = ["Tasks"];
const kpiSchema = taskSchema.shape.kpis.element;

function addCopyRoutes(api: Api): void {
  api.openapi(
    route({
      method: "post",
      path: "/tasks/{id}/duplicate",
      tags,
      summary: "Copy a task with its variants, KPIs and samples",
      request: { params: idParams, body: body(taskChangesSchema.pick({ name: true })) },
      responses: { 200: json(taskSchema, "The copy") },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const wanted = { p_task: context.req.valid("param").id, p_name: context.req.valid("json").name };
      return context.json(await readTask(db, unwrap(await db.rpc("duplicate_task", wanted))), 200);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/tasks/{taskId}/kpis/{kpiId}/duplicate",
      tags,
      summary: "Copy one of a task's KPIs",
      request: { params: z.object({ taskId: z.guid(), kpiId: z.guid() }) },
      responses: { 200: json(kpiSchema, "The copy") },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { taskId, kpiId } = context.req.valid("param");
      found(
        await db.from("evaluators").select("id").match({ id: kpiId, task_id: taskId }).maybeSingle(),
        "KPI",
      );
      const id = unwrap(await db.rpc("duplicate_evaluator", { p_evaluator: kpiId }));
      const copy = found(await db.from("evaluators").select().eq("id", id).maybeSingle(), "KPI");
      return context.json(kpiSchema.parse(copy), 200);
    },
  );
}

function addVariableRoutes(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/tasks/{id}/variable-uses",
      tags,
      summary: "List the prompts, KPIs and datasets that use a variable's name",
      request: { params: idParams, query: namedSchema },
      responses: { 200: json(nameUsesSchema) },
    }),
    async (context) => {
      const start = { taskId: context.req.valid("param").id };
      return context.json(await findUses(context.var.caller.db, start, context.req.valid("query").name), 200);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/tasks/{id}/rename-variable",
      tags,
      summary: "Rename a variable, and with it everything that uses it",
      request: { params: idParams, body: body(renameSchema) },
      responses: { 200: json(nameUsesSchema, "What was changed") },
    }),
    async (context) => {
      const start = { taskId: context.req.valid("param").id };
      return context.json(
        await renameEverywhere(context.var.caller.db, start, context.req.valid("json")),
        200,
      );
    },
  );
}

export function addTaskCommandRoutes(api: Api): void {
  addCopyRoutes(api);
  addVariableRoutes(api);

  api.openapi(
    route({
      method: "get",
      path: "/tasks/{id}/contents",
      tags,
      summary: "Count what would be deleted with a task",
      request: { params: idParams },
      responses: { 200: json(taskContentsSchema) },
    }),
    async (context) => {
      const answer = await context.var.caller.db.rpc("task_contents", {
        p_task: context.req.valid("param").id,
      });
      return context.json(taskContentsSchema.parse(found(answer, "Task")), 200);
    },
  );
}
