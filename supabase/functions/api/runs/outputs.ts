import { z } from "zod";
import { unwrap } from "../../_shared/db/unwrap.ts";
import {
  newResultSchema,
  resultChangesSchema,
  resultSchema,
} from "../../_shared/contract/runs/session-result.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { listResults, readResult } from "../../_shared/services/runs/read-results.ts";
import { importResult, updateResult } from "../../_shared/services/runs/write-results.ts";
import type { Api } from "../caller.ts";
import { addScopedLists } from "./scoped-lists.ts";

const tags = ["Evaluation results"];
const responses = { 200: json(resultSchema, "The result") };

export function addRunOutputRoutes(api: Api): void {
  addScopedLists(api, {
    path: "/evaluation-results",
    tags,
    noun: "results",
    schema: z.array(resultSchema),
    scopes: { session: "p_run", sample: "p_row" },
    list: listResults,
  });

  api.openapi(
    route({
      method: "post",
      path: "/evaluation-results",
      tags,
      summary: "Import a result that was made elsewhere. It is never charged, and counts in no mean",
      request: { body: body(newResultSchema) },
      responses,
    }),
    async (context) => {
      const { db } = context.var.caller;
      return context.json(await readResult(db, await importResult(db, context.req.valid("json"))), 200);
    },
  );

  api.openapi(
    route({
      method: "put",
      path: "/evaluation-results/{id}",
      tags,
      summary: "Change an imported result, or the comments of any",
      request: { params: idParams, body: body(resultChangesSchema) },
      responses,
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = context.req.valid("param");
      await updateResult(db, id, context.req.valid("json"));
      return context.json(await readResult(db, id), 200);
    },
  );

  api.openapi(
    route({
      method: "delete",
      path: "/evaluation-results/{id}",
      tags,
      summary: "Delete a result",
      request: { params: idParams },
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      unwrap(await context.var.caller.db.rpc("delete_result", { p_result: context.req.valid("param").id }));
      return context.body(null, 204);
    },
  );
}
