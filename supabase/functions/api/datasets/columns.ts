import { datasetSchema } from "../../_shared/contract/datasets/dataset.ts";
import { namedSchema, nameUsesSchema, renameSchema } from "../../_shared/contract/datasets/renaming.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { readDataset } from "../../_shared/services/datasets/read-dataset.ts";
import { findUses, renameEverywhere } from "../../_shared/services/renaming/rename.ts";
import type { Api } from "../caller.ts";

const tags = ["Datasets"];

export function addColumnRoutes(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/datasets/{id}/column-uses",
      tags,
      summary: "List the prompts, KPIs and datasets that use a column's name",
      request: { params: idParams, query: namedSchema },
      responses: { 200: json(nameUsesSchema) },
    }),
    async (context) => {
      const start = { datasetId: context.req.valid("param").id };
      return context.json(await findUses(context.var.caller.db, start, context.req.valid("query").name), 200);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/datasets/{id}/rename-column",
      tags,
      summary: "Rename a column, and with it everything that uses it",
      request: { params: idParams, body: body(renameSchema) },
      responses: { 200: json(nameUsesSchema, "What was changed") },
    }),
    async (context) => {
      const start = { datasetId: context.req.valid("param").id };
      return context.json(
        await renameEverywhere(context.var.caller.db, start, context.req.valid("json")),
        200,
      );
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/datasets/{id}/delete-column",
      tags,
      summary: "Delete a column with its values",
      request: { params: idParams, body: body(namedSchema) },
      responses: { 200: json(datasetSchema, "The dataset") },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = context.req.valid("param");
      unwrap(await db.rpc("delete_column", { p_dataset: id, p_name: context.req.valid("json").name }));
      return context.json(await readDataset(db, id), 200);
    },
  );
}
