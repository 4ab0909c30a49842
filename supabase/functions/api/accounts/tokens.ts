import { found, unwrap } from "../../_shared/db/unwrap.ts";
import {
  createdTokenSchema,
  createTokenSchema,
  platformTokenSchema,
  tokenSchema,
  updateTokenSchema,
} from "../../_shared/contract/accounts/token.ts";
import { answerPage, pageQuery, slicePage } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { createToken, platformToken } from "../../_shared/services/accounts/tokens.ts";
import { currentPlace } from "../../_shared/services/workspaces/place.ts";
import { readWorkspace } from "../../_shared/services/workspaces/read-workspaces.ts";
import type { Api } from "../caller.ts";

const tags = ["Tokens"];

const PLATFORM_ROUTES = [
  { action: "read", method: "get", path: "/api-keys/platform", summary: "Read your platform token" },
  {
    action: "refresh",
    method: "post",
    path: "/api-keys/platform/refresh",
    summary: "Replace your platform token",
  },
] as const;

/** The secret key ignores row-level security, so every query here names its user. */
export function addTokenRoutes(api: Api, runtime: Runtime): void {
  const { service } = runtime;

  for (const { action, ...where } of PLATFORM_ROUTES) {
    api.openapi(route({ ...where, tags, responses: { 200: json(platformTokenSchema) } }), async (context) =>
      context.json({ bearer_token: await platformToken(runtime, context.var.caller.userId, action) }, 200),
    );
  }

  api.openapi(
    route({
      method: "get",
      path: "/api-keys",
      tags,
      summary: "List your named tokens for this workspace",
      request: { query: pageQuery },
      responses: { 200: json(tokenSchema.array()) },
    }),
    async (context) => {
      const { db, userId: user_id } = context.var.caller;
      const { workspace_id } = await currentPlace(db);
      const own = service.from("api_tokens").select().match({ user_id, workspace_id });
      const rows = unwrap(await own.is("encrypted_token", null).order("created_at").order("id"));
      const page = context.req.valid("query");
      return answerPage(context, page, slicePage(tokenSchema.array().parse(rows), page));
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/api-keys",
      tags,
      summary: "Create a named token, which is shown this once",
      request: { body: body(createTokenSchema) },
      responses: { 200: json(createdTokenSchema) },
    }),
    async (context) => {
      const { db, userId } = context.var.caller;
      const { workspace_id: named, ...fields } = context.req.valid("json");
      const workspace_id = named
        ? (await readWorkspace(db, named)).id
        : (await currentPlace(db)).workspace_id;
      return context.json(await createToken(runtime, userId, { ...fields, workspace_id }), 200);
    },
  );

  api.openapi(
    route({
      method: "put",
      path: "/api-keys/{id}",
      tags,
      summary: "Change a named token's name or scope",
      request: { params: idParams, body: body(updateTokenSchema) },
      responses: { 200: json(tokenSchema) },
    }),
    async (context) => {
      const named = { id: context.req.valid("param").id, user_id: context.var.caller.userId };
      const change = service.from("api_tokens").update({ ...context.req.valid("json"), id: named.id });
      const row = found(
        await change.match(named).is("encrypted_token", null).select().maybeSingle(),
        "Token",
      );
      return context.json(tokenSchema.parse(row), 200);
    },
  );

  api.openapi(
    route({
      method: "delete",
      path: "/api-keys/{id}",
      tags,
      summary: "Revoke a named token",
      request: { params: idParams },
      responses: { 204: { description: "Revoked" } },
    }),
    async (context) => {
      const named = { id: context.req.valid("param").id, user_id: context.var.caller.userId };
      const removal = service.from("api_tokens").delete().match(named).is("encrypted_token", null);
      found(await removal.select("id").maybeSingle(), "Token");
      return context.body(null, 204);
    },
  );
}
