import { z } from "zod";
import {
  connectionChangeSchema,
  connectionTestSchema,
  type ProviderConnection,
} from "../../_shared/domain/models/provider.ts";
import { maskOf } from "../../_shared/vault.ts";
import { answerPage, pageQuery, slicePage } from "../../_shared/http/paging.ts";
import { body, json, route } from "../../_shared/http/route.ts";
import type { Holder } from "../../_shared/llm/own-connection.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import {
  connectionAnswerSchema,
  deleteConnection,
  listConnections,
  saveConnection,
  testConnection,
} from "../../_shared/services/models/connections.ts";
import { currentPlace } from "../../_shared/services/workspaces/place.ts";
import type { Api, Caller } from "../caller.ts";

const tags = ["Provider connections"];
const params = z.object({ provider: z.string() });
const change = { params, body: body(connectionChangeSchema) };

const openAiKeySchema = z.object({ openai_api_key: z.string(), active: z.boolean() });
const openAiChangeSchema = connectionChangeSchema
  .pick({ key: true })
  .extend({ active: z.boolean().optional() });

async function holderOf({ db, userId }: Caller): Promise<{ holder: Holder; isOwner: boolean }> {
  const { workspace_id, personal, role } = await currentPlace(db);
  return { holder: { workspace_id, user_id: personal ? userId : null }, isOwner: role === "owner" };
}

/** The secret key stores connections, so the role is checked here. */
async function ownedBy(caller: Caller): Promise<Holder> {
  const { holder, isOwner } = await holderOf(caller);
  if (isOwner) return holder;
  throw new Refusal(
    403,
    "Only an owner of this workspace can change or test its connections.",
    "role_too_low",
  );
}

/** Other members learn that there is a key, and not even its last characters. */
async function shownTo(runtime: Runtime, caller: Caller): ReturnType<typeof listConnections> {
  const { holder, isOwner } = await holderOf(caller);
  const connections = await listConnections(runtime, holder);
  return isOwner
    ? connections
    : connections.map((each) => ({ ...each, masked_key: each.masked_key && maskOf("") }));
}

function openAiKey(connection: ProviderConnection | undefined): z.infer<typeof openAiKeySchema> {
  return { openai_api_key: connection?.masked_key ?? "", active: connection?.enabled ?? false };
}

function addOpenAiKeyRoutes(api: Api, runtime: Runtime): void {
  const shared = { path: "/api-keys/openai", tags, responses: { 200: json(openAiKeySchema) } };

  api.openapi(
    route({ ...shared, method: "get", summary: "Read your OpenAI key, masked" }),
    async (context) => {
      const connections = await shownTo(runtime, context.var.caller);
      return context.json(openAiKey(connections.find(({ provider }) => provider === "openai")), 200);
    },
  );

  api.openapi(
    route({
      ...shared,
      method: "post",
      summary: "Save your OpenAI key, or switch it on or off",
      request: { body: body(openAiChangeSchema) },
    }),
    async (context) => {
      const { key, active } = context.req.valid("json");
      const asked = { ...(key && { key }), ...(active !== undefined && { enabled: active }) };
      return context.json(
        openAiKey(await saveConnection(runtime, await ownedBy(context.var.caller), "openai", asked)),
        200,
      );
    },
  );
}

export function addConnectionRoutes(api: Api, runtime: Runtime): void {
  addOpenAiKeyRoutes(api, runtime);

  api.openapi(
    route({
      method: "get",
      path: "/provider-connections",
      tags,
      summary: "List this workspace's provider connections, with their keys masked",
      request: { query: pageQuery },
      responses: { 200: json(connectionAnswerSchema.array()) },
    }),
    async (context) => {
      const page = context.req.valid("query");
      return answerPage(context, page, slicePage(await shownTo(runtime, context.var.caller), page));
    },
  );

  api.openapi(
    route({
      method: "put",
      path: "/provider-connections/{provider}",
      tags,
      summary: "Create or change a connection",
      request: change,
      responses: { 200: json(connectionAnswerSchema) },
    }),
    async ({ req, var: { caller }, json: answer }) =>
      answer(
        await saveConnection(runtime, await ownedBy(caller), req.valid("param").provider, req.valid("json")),
        200,
      ),
  );

  api.openapi(
    route({
      method: "post",
      path: "/provider-connections/{provider}/test",
      tags,
      summary: "Try a connection, with any changes, and store nothing",
      request: change,
      responses: { 200: json(connectionTestSchema) },
    }),
    async ({ req, var: { caller }, json: answer }) =>
      answer(
        await testConnection(runtime, await ownedBy(caller), req.valid("param").provider, req.valid("json")),
        200,
      ),
  );

  api.openapi(
    route({
      method: "delete",
      path: "/provider-connections/{provider}",
      tags,
      summary: "Remove a connection and its key",
      request: { params },
      responses: { 204: { description: "Removed" } },
    }),
    async (context) => {
      await deleteConnection(runtime, await ownedBy(context.var.caller), context.req.valid("param").provider);
      return context.body(null, 204);
    },
  );
}
