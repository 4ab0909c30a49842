import { z } from "zod";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import {
  newSampleSchema,
  SAMPLE_COLUMNS,
  sampleBodySchema,
  sampleSchema,
} from "../../_shared/contract/datasets/dataset.ts";
import { cleanText } from "../../_shared/domain/text.ts";
import { answerPage, pageArguments, pageQuery, readPage } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { addSample } from "../../_shared/services/datasets/add-sample.ts";
import type { Api } from "../caller.ts";

const tags = ["Datasets"];
const responses = { 200: json(sampleSchema, "The sample") };

export function addDatasetRowRoutes(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/datasets/{id}/samples",
      tags,
      summary: "List or search a dataset's samples, in order",
      request: { params: idParams, query: pageQuery.extend({ search: z.string().max(1000).default("") }) },
      responses: { 200: json(z.array(sampleSchema)) },
    }),
    async (context) => {
      const query = context.req.valid("query");
      const page = await context.var.caller.db.rpc("dataset_page", {
        p_dataset: context.req.valid("param").id,
        p_search: cleanText(query.search),
        ...pageArguments(query),
      });
      return answerPage(context, query, readPage(sampleSchema, unwrap(page)));
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/datasets/{id}/samples",
      tags,
      summary: "Add a sample",
      request: { params: idParams, body: body(newSampleSchema) },
      responses,
    }),
    async (context) => {
      const { db } = context.var.caller;
      return context.json(await addSample(db, context.req.valid("param").id, context.req.valid("json")), 200);
    },
  );

  api.openapi(
    route({
      method: "put",
      path: "/datasets/{id}/samples/{sampleId}",
      tags,
      summary: "Replace a sample's values",
      request: { params: idParams.extend({ sampleId: z.guid() }), body: body(sampleBodySchema) },
      responses,
    }),
    async (context) => {
      const { id, sampleId } = context.req.valid("param");
      const changed = context.var.caller.db
        .from("dataset_rows")
        .update(context.req.valid("json"))
        .match({ id: sampleId, dataset_id: id });
      return context.json(found(await changed.select(SAMPLE_COLUMNS).maybeSingle(), "Sample"), 200);
    },
  );

  api.openapi(
    route({
      method: "delete",
      path: "/datasets/samples/{id}",
      tags,
      summary: "Delete a sample",
      request: { params: idParams },
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      const deleted = context.var.caller.db
        .from("dataset_rows")
        .delete()
        .eq("id", context.req.valid("param").id);
      found(await deleted.select("id").maybeSingle(), "Sample");
      return context.body(null, 204);
    },
  );
}
