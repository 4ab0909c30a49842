import { z } from "zod";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { resultsTable } from "../../_shared/domain/results-table.ts";
import { newResultSchema, resultChangesSchema, resultSchema } from "../../_shared/domain/session-result.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { answerTableFile, exportQuery, tableFileResponse } from "../../_shared/http/table-file.ts";
import { listResults, readResult } from "../../_shared/services/read-results.ts";
import { activeEvaluators, readStoredRun } from "../../_shared/services/read-session.ts";
import { importResult, updateResult } from "../../_shared/services/write-results.ts";
import type { Api } from "../caller.ts";
import { addScopedLists } from "./scoped-lists.ts";

const tags = ["Evaluation results"];
const responses = { 200: json(resultSchema, "The result") };

export function addSessionResultRoutes(api: Api): void {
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

  api.openapi(
    route({
      method: "get",
      path: "/evaluation-sessions/{id}/export",
      tags,
      summary: "Export a session, with one row for each result",
      request: { params: idParams, query: exportQuery },
      responses: { 200: tableFileResponse },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const run = await readStoredRun(db, context.req.valid("param").id);
      const table = resultsTable(
        { columns: run.columns, configs: run.run_configs, evaluators: activeEvaluators(run) },
        async (from) => unwrap(await db.rpc("export_run_rows", { p_run: run.id, p_from: from })),
      );
      return answerTableFile(context, {
        ...table,
        name: run.name,
        format: context.req.valid("query").format,
      });
    },
  );
}
