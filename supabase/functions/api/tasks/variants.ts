import { z } from "zod";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import {
  newVariantSchema,
  variantChangesSchema,
  variantSchema,
} from "../../_shared/contract/tasks/variant.ts";
import { body, json, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import { saveVariant } from "../../_shared/services/tasks/save-variant.ts";
import type { Api } from "../caller.ts";

const tags = ["Prompt variants"];
const responses = { 200: json(variantSchema, "The variant") };
const params = z.object({ taskId: z.guid(), variantId: z.guid() });

export function addVariantRoutes(api: Api): void {
  api.openapi(
    route({
      method: "post",
      path: "/tasks/{taskId}/variants",
      tags,
      summary: "Add a variant to a task",
      request: { params: params.pick({ taskId: true }), body: body(newVariantSchema) },
      responses,
    }),
    async (context) => {
      const { caller } = context.var;
      const { id, ...fields } = context.req.valid("json");
      if (id && unwrap(await caller.db.from("variants").select("id").eq("id", id)).length > 0) {
        throw new Refusal(409, "A variant with this id already exists.");
      }
      const target = { taskId: context.req.valid("param").taskId, id, stored: null };
      return context.json(await saveVariant(caller, target, fields), 200);
    },
  );

  api.openapi(
    route({
      method: "put",
      path: "/tasks/variants/{variantId}",
      tags,
      summary: "Change a variant",
      request: { params: params.pick({ variantId: true }), body: body(variantChangesSchema) },
      responses,
    }),
    async (context) => {
      const { caller } = context.var;
      const id = context.req.valid("param").variantId;
      const stored = found(await caller.db.from("variants").select().eq("id", id).maybeSingle(), "Variant");
      return context.json(
        await saveVariant(caller, { taskId: stored.task_id, id, stored }, context.req.valid("json")),
        200,
      );
    },
  );

  api.openapi(
    route({
      method: "put",
      path: "/tasks/{taskId}/variants/{variantId}/upsert",
      tags,
      summary: "Change a variant, or create it with this id",
      request: { params, body: body(variantChangesSchema) },
      responses,
    }),
    async (context) => {
      const { caller } = context.var;
      const { taskId, variantId: id } = context.req.valid("param");
      const stored = unwrap(
        await caller.db.from("variants").select().match({ id, task_id: taskId }).maybeSingle(),
      );
      return context.json(await saveVariant(caller, { taskId, id, stored }, context.req.valid("json")), 200);
    },
  );

  api.openapi(
    route({
      method: "delete",
      path: "/tasks/{taskId}/variants/{variantId}",
      tags,
      summary: "Delete a variant with its versions",
      request: { params },
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      const { taskId, variantId } = context.req.valid("param");
      const removal = context.var.caller.db
        .from("variants")
        .delete()
        .match({ id: variantId, task_id: taskId });
      found(await removal.select("id").maybeSingle(), "Variant");
      return context.body(null, 204);
    },
  );
}
