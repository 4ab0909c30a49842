import { taskSchema } from "../../_shared/contract/tasks/task.ts";
import { movePreviewSchema, moveSchema } from "../../_shared/contract/workspaces/move.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { readTask } from "../../_shared/services/tasks/read-task.ts";
import type { Api } from "../caller.ts";

const move = { path: "/tasks/{id}/move" as const, tags: ["Tasks"] };

export function addMoveRoutes(api: Api): void {
  api.openapi(
    route({
      ...move,
      method: "get",
      summary: "Say what moving a task would do, and change nothing",
      request: { params: idParams, query: moveSchema },
      responses: { 200: json(movePreviewSchema) },
    }),
    async (context) => {
      const wanted = {
        p_task: context.req.valid("param").id,
        p_workspace: context.req.valid("query").workspace_id,
      };
      return context.json(
        movePreviewSchema.parse(unwrap(await context.var.caller.db.rpc("preview_move", wanted))),
        200,
      );
    },
  );

  api.openapi(
    route({
      ...move,
      method: "post",
      summary: "Move a task, with its datasets and sessions, to another workspace",
      request: { params: idParams, body: body(moveSchema) },
      responses: { 200: json(taskSchema, "The task") },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = context.req.valid("param");
      unwrap(await db.rpc("move_task", { p_task: id, p_workspace: context.req.valid("json").workspace_id }));
      return context.json(await readTask(db, id), 200);
    },
  );
}
