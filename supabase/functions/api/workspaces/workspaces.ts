import { spendingQuerySchema, spendingSchema } from "../../_shared/contract/workspaces/spending.ts";
import {
  newWorkspaceSchema,
  workspaceFieldsSchema,
  workspaceSchema,
} from "../../_shared/contract/workspaces/workspace.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { answerPage, pageQuery, slicePage } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { listWorkspaces, readWorkspace } from "../../_shared/services/workspaces/read-workspaces.ts";
import type { Api } from "../caller.ts";

const tags = ["Workspaces"];
const responses = { 200: json(workspaceSchema, "The workspace") };
const one = { path: "/workspaces/{id}" as const, tags, request: { params: idParams }, responses };

export function addWorkspaceRoutes(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/workspaces",
      tags,
      summary: "List your workspaces, the personal one first",
      request: { query: pageQuery },
      responses: { 200: json(workspaceSchema.array()) },
    }),
    async (context) => {
      const page = context.req.valid("query");
      return answerPage(context, page, slicePage(await listWorkspaces(context.var.caller.db), page));
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/workspaces",
      tags,
      summary: "Create a workspace for a team, with you as its owner",
      request: { body: body(newWorkspaceSchema) },
      responses,
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id: p_id, name: p_name } = context.req.valid("json");
      return context.json(
        await readWorkspace(db, unwrap(await db.rpc("create_workspace", { p_id, p_name }))),
        200,
      );
    },
  );

  api.openapi(route({ ...one, method: "get", summary: "Read a workspace" }), async (context) =>
    context.json(await readWorkspace(context.var.caller.db, context.req.valid("param").id), 200),
  );

  api.openapi(
    route({
      ...one,
      method: "put",
      summary: "Rename a workspace",
      request: { params: idParams, body: body(workspaceFieldsSchema) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = context.req.valid("param");
      unwrap(await db.rpc("rename_workspace", { p_workspace: id, p_name: context.req.valid("json").name }));
      return context.json(await readWorkspace(db, id), 200);
    },
  );

  api.openapi(
    route({
      ...one,
      method: "delete",
      summary: "Delete a team's workspace with everything in it",
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      unwrap(
        await context.var.caller.db.rpc("delete_workspace", { p_workspace: context.req.valid("param").id }),
      );
      return context.body(null, 204);
    },
  );

  api.openapi(
    route({
      method: "get",
      path: "/workspaces/{id}/spending",
      tags,
      summary: "Read what a workspace spent in one month, by member and by task",
      request: { params: idParams, query: spendingQuerySchema },
      responses: { 200: json(spendingSchema) },
    }),
    async (context) => {
      const { month } = context.req.valid("query");
      const wanted = { p_workspace: context.req.valid("param").id, p_month: month && `${month}-01` };
      return context.json(
        spendingSchema.parse(unwrap(await context.var.caller.db.rpc("workspace_spending", wanted))),
        200,
      );
    },
  );
}
