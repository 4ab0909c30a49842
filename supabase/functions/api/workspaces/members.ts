import { z } from "zod";
import {
  authorSchema,
  type Member,
  memberChangeSchema,
  memberSchema,
} from "../../_shared/contract/workspaces/workspace.ts";
import type { Db } from "../../_shared/db/client.ts";
import { tablePage } from "../../_shared/db/table-page.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { answerPage, pageQuery, slicePage } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import { readWorkspace } from "../../_shared/services/workspaces/read-workspaces.ts";
import type { Api } from "../caller.ts";

const tags = ["Workspaces"];
const list = { method: "get" as const, tags, request: { params: idParams, query: pageQuery } };
const one = { path: "/workspaces/{id}/members/{user_id}" as const, tags };
const params = idParams.extend({ user_id: z.guid() });

async function listMembers(db: Db, p_workspace: string, p_user?: string): Promise<Member[]> {
  return memberSchema.array().parse(unwrap(await db.rpc("list_members", { p_workspace, p_user })));
}

export function addMemberRoutes(api: Api): void {
  api.openapi(
    route({
      ...list,
      path: "/workspaces/{id}/members",
      summary: "List a workspace's members, owners first",
      responses: { 200: json(memberSchema.array()) },
    }),
    async (context) => {
      const members = await listMembers(context.var.caller.db, context.req.valid("param").id);
      const page = context.req.valid("query");
      return answerPage(context, page, slicePage(members, page));
    },
  );

  api.openapi(
    route({
      ...list,
      path: "/workspaces/{id}/authors",
      summary: "List the people behind a workspace's created_by and commented_by, former members included",
      responses: { 200: json(authorSchema.array()) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = await readWorkspace(db, context.req.valid("param").id);
      const page = context.req.valid("query");
      const authors = await tablePage(
        () =>
          db
            .from("authors")
            .select("*", { count: "exact" })
            .eq("workspace_id", id)
            .order("email")
            .order("user_id"),
        page,
        (row) => authorSchema.parse(row),
      );
      return answerPage(context, page, authors);
    },
  );

  api.openapi(
    route({
      ...one,
      method: "put",
      summary: "Change a member's role",
      request: { params, body: body(memberChangeSchema) },
      responses: { 200: json(memberSchema, "The member") },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id: p_workspace, user_id: p_user } = context.req.valid("param");
      unwrap(
        await db.rpc("set_member_role", { p_workspace, p_user, p_role: context.req.valid("json").role }),
      );
      const [member] = await listMembers(db, p_workspace, p_user);
      if (!member) throw new Refusal(404, "Member not found");
      return context.json(member, 200);
    },
  );

  api.openapi(
    route({
      ...one,
      method: "delete",
      summary: "Remove a member, or leave. Their tokens end, and what they made stays",
      request: { params },
      responses: { 204: { description: "Removed" } },
    }),
    async (context) => {
      const { id: p_workspace, user_id: p_user } = context.req.valid("param");
      unwrap(await context.var.caller.db.rpc("remove_member", { p_workspace, p_user }));
      return context.body(null, 204);
    },
  );
}
