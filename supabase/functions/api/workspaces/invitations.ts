import { z } from "zod";
import {
  acceptInvitationSchema,
  invitationOfferSchema,
  invitationSchema,
  newInvitationSchema,
  sentInvitationSchema,
} from "../../_shared/contract/workspaces/invitation.ts";
import { workspaceSchema } from "../../_shared/contract/workspaces/workspace.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { answerPage, pageQuery, slicePage } from "../../_shared/http/paging.ts";
import { body, idParams, json, route, tokenParams } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { invite, listInvitations } from "../../_shared/services/workspaces/invitations.ts";
import { readWorkspace } from "../../_shared/services/workspaces/read-workspaces.ts";
import { type Api, neverCached } from "../caller.ts";

const tags = ["Invitations"];
const all = { path: "/workspaces/{id}/invitations" as const, tags };

/** It takes no bearer token, since whoever is invited may have no account yet. */
export function addInvitationOfferRoute(api: Api, { service }: Runtime): void {
  api.use("/invitations/*", neverCached);
  api.openapi(
    route({
      method: "get",
      path: "/invitations/{token}",
      tags,
      summary: "Read what an invitation offers, without accepting it",
      security: [],
      request: { params: tokenParams },
      responses: { 200: json(invitationOfferSchema) },
    }),
    async (context) => {
      const offer = await service.rpc("read_invitation", { p_token: context.req.valid("param").token });
      return context.json(invitationOfferSchema.parse(unwrap(offer)), 200);
    },
  );
}

export function addInvitationRoutes(api: Api, { settings }: Runtime): void {
  api.openapi(
    route({
      ...all,
      method: "post",
      summary: "Invite an address, or renew its invitation",
      request: { params: idParams, body: body(newInvitationSchema) },
      responses: { 200: json(sentInvitationSchema, "The invitation") },
    }),
    async ({ req, var: { caller }, json: answer }) =>
      answer(await invite(settings, caller.db, req.valid("param").id, req.valid("json")), 200),
  );

  api.openapi(
    route({
      ...all,
      method: "get",
      summary: "List the invitations that are not yet accepted, newest first",
      request: { params: idParams, query: pageQuery },
      responses: { 200: json(invitationSchema.array()) },
    }),
    async (context) => {
      const invitations = await listInvitations(
        settings,
        context.var.caller.db,
        context.req.valid("param").id,
      );
      const page = context.req.valid("query");
      return answerPage(context, page, slicePage(invitations, page));
    },
  );

  api.openapi(
    route({
      method: "delete",
      path: "/workspaces/{id}/invitations/{invitation_id}",
      tags,
      summary: "Revoke an invitation",
      request: { params: idParams.extend({ invitation_id: z.guid() }) },
      responses: { 204: { description: "Revoked" } },
    }),
    async (context) => {
      const { id: p_workspace, invitation_id: p_invitation } = context.req.valid("param");
      unwrap(await context.var.caller.db.rpc("revoke_invitation", { p_workspace, p_invitation }));
      return context.body(null, 204);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/invitations/accept",
      tags,
      summary: "Accept an invitation to your address",
      request: { body: body(acceptInvitationSchema) },
      responses: { 200: json(workspaceSchema, "The workspace") },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const id = unwrap(await db.rpc("accept_invitation", { p_token: context.req.valid("json").token }));
      return context.json(await readWorkspace(db, id), 200);
    },
  );
}
