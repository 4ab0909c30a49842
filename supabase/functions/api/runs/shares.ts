import { z } from "zod";
import {
  SHARED_PATH,
  sharedRowSchema,
  sharedSessionSchema,
  type ShareLink,
  shareLinkSchema,
} from "../../_shared/contract/runs/shared-session.ts";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import { answerPage, pageQuery } from "../../_shared/http/paging.ts";
import { idParams, json, route, tokenParams } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { listSharedRows, readSharedSession } from "../../_shared/services/runs/read-shared.ts";
import { pageUrl } from "../../_shared/settings.ts";
import { type Api, neverCached } from "../caller.ts";

const tags = ["Share links"];
const LINK = { path: "/evaluation-sessions/{id}/share" as const, tags, request: { params: idParams } };
const rowsQuery = pageQuery.extend({ limit: z.coerce.number().int().min(1).max(100).default(20) });

export function addShareLinkRoutes(api: Api, { settings }: Runtime): void {
  const responses = { 200: json(shareLinkSchema, "The link") };
  const linkOf = (token: string): ShareLink => ({ token, url: pageUrl(settings, `${SHARED_PATH}/${token}`) });

  api.openapi(
    route({
      ...LINK,
      method: "post",
      summary: "Let anyone with the link read a session's prompts, samples and outputs",
      responses,
    }),
    async (context) => {
      const shared = await context.var.caller.db.rpc("share_run", { p_run: context.req.valid("param").id });
      return context.json(linkOf(unwrap(shared)), 200);
    },
  );

  api.openapi(
    route({ ...LINK, method: "get", summary: "Read a session's link, if it has one", responses }),
    async (context) => {
      const token = await context.var.caller.db.rpc("share_token", { p_run: context.req.valid("param").id });
      return context.json(linkOf(found(token, "Share link")), 200);
    },
  );

  api.openapi(
    route({
      ...LINK,
      method: "delete",
      summary: "Revoke a session's link",
      responses: { 204: { description: "Revoked" } },
    }),
    async (context) => {
      unwrap(await context.var.caller.db.rpc("unshare_run", { p_run: context.req.valid("param").id }));
      return context.body(null, 204);
    },
  );
}

/** These take no bearer token: the link's own is all that they ask for. */
export function addSharedSessionRoutes(api: Api, runtime: Runtime): void {
  const open = { method: "get" as const, tags, security: [] };
  api.use("/shared/*", neverCached);

  api.openapi(
    route({
      ...open,
      path: "/shared/{token}",
      summary: "Read a shared session and its verdict",
      request: { params: tokenParams },
      responses: { 200: json(sharedSessionSchema) },
    }),
    async (context) => context.json(await readSharedSession(runtime, context.req.valid("param").token), 200),
  );

  api.openapi(
    route({
      ...open,
      path: "/shared/{token}/samples",
      summary: "List a shared session's samples, with their outputs and scores",
      request: { params: tokenParams, query: rowsQuery },
      responses: { 200: json(sharedRowSchema.array()) },
    }),
    async (context) => {
      const page = context.req.valid("query");
      return answerPage(context, page, await listSharedRows(runtime, context.req.valid("param").token, page));
    },
  );
}
