import { found } from "../../_shared/db/unwrap.ts";
import { newTaskSchema, taskChangesSchema, taskSchema } from "../../_shared/contract/tasks/task.ts";
import { answerPage, pageQuery } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { listTasks, readTask } from "../../_shared/services/tasks/read-task.ts";
import { createTask, updateTask } from "../../_shared/services/tasks/save-task.ts";
import { callerWarnings, callerWarningsSchema } from "../../_shared/contract/serving/caller-warnings.ts";
import { deployedPrompt } from "../../_shared/services/serving/live-prompt.ts";
import type { Api } from "../caller.ts";
import { addTaskCommandRoutes } from "./commands.ts";

const tags = ["Tasks"];
const responses = { 200: json(taskSchema, "The task") };

export function addTaskRoutes(api: Api): void {
  addTaskCommandRoutes(api);

  api.openapi(
    route({
      method: "get",
      path: "/tasks",
      tags,
      summary: "List tasks, most recently updated first",
      request: { query: pageQuery },
      responses: { 200: json(taskSchema.array()) },
    }),
    async (context) => {
      const page = context.req.valid("query");
      return answerPage(context, page, await listTasks(context.var.caller.db, page));
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/tasks",
      tags,
      summary: "Create a task",
      request: { body: body(newTaskSchema) },
      responses,
    }),
    async (context) => context.json(await createTask(context.var.caller.db, context.req.valid("json")), 200),
  );

  api.openapi(
    route({
      method: "get",
      path: "/tasks/latest",
      tags,
      summary: "Read the most recently updated task",
      responses,
    }),
    async (context) => context.json(await readTask(context.var.caller.db), 200),
  );

  api.openapi(
    route({
      method: "get",
      path: "/tasks/{id}",
      tags,
      summary: "Read a task",
      request: { params: idParams },
      responses,
    }),
    async (context) =>
      context.json(await readTask(context.var.caller.db, context.req.valid("param").id), 200),
  );

  api.openapi(
    route({
      method: "put",
      path: "/tasks/{id}",
      tags,
      summary: "Change a task, its variables, its KPIs or its deployed variant",
      request: { params: idParams, body: body(taskChangesSchema) },
      responses: { 200: json(taskSchema.extend({ warnings: callerWarningsSchema }), "The task") },
    }),
    async (context) => {
      const { id } = context.req.valid("param");
      const { db } = context.var.caller;
      const changes = context.req.valid("json");
      const before = changes.selectedVariantId ? await deployedPrompt(db, id) : undefined;
      const task = await updateTask(db, id, changes);
      const after = before && (await deployedPrompt(db, id));
      return context.json({ ...task, ...callerWarnings(before, after) }, 200);
    },
  );

  api.openapi(
    route({
      method: "delete",
      path: "/tasks/{id}",
      tags,
      summary: "Delete a task with its variants and sessions, and its samples unless another task uses them",
      request: { params: idParams },
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      const removal = context.var.caller.db.from("tasks").delete().eq("id", context.req.valid("param").id);
      found(await removal.select("id").maybeSingle(), "Task");
      return context.body(null, 204);
    },
  );
}
