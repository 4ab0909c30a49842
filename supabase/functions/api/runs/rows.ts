import { z } from "zod";
import type { Db } from "../../_shared/db/client.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { newSampleSchema, sampleBodySchema } from "../../_shared/contract/datasets/dataset.ts";
import { evaluatorVariables, isFilledFromRows } from "../../_shared/domain/evaluators/evaluator-template.ts";
import { requiredColumns, type RowValues } from "../../_shared/domain/prompts/prompt.ts";
import {
  evaluatedSampleSchema,
  resultSchema,
  sessionSampleSchema,
} from "../../_shared/contract/runs/session-result.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { awaitResults } from "../../_shared/services/runs/evaluate-row.ts";
import { requireValues } from "../../_shared/services/calls/generate.ts";
import { listSessionSamples, readSessionSample } from "../../_shared/services/runs/read-results.ts";
import { activeEvaluators, promptsOf, readStoredRun } from "../../_shared/services/runs/read-run.ts";
import type { Api } from "../caller.ts";
import { addScopedLists } from "./scoped-lists.ts";

const tags = ["Evaluation samples"];
const responses = { 200: json(sessionSampleSchema, "The sample") };
const ADDITION = {
  method: "post" as const,
  tags,
  request: { params: idParams, body: body(newSampleSchema) },
};
const STILL_GOING = "The wait is over, but the work goes on. The results so far";

/** As in a dataset, a stored sample may leave out a column that others have. One to be run now may not. */
async function checkValues(db: Db, runId: string, values: RowValues, mayBeSparse: boolean): Promise<void> {
  const run = await readStoredRun(db, runId);
  const needed = [
    ...promptsOf(run).flatMap(({ messages, tools }) => requiredColumns(messages, tools)),
    ...activeEvaluators(run).filter(isFilledFromRows).flatMap(evaluatorVariables),
  ];
  requireValues(needed, [...Object.keys(values), ...(mayBeSparse ? run.columns : [])]);
}

function addEvaluationRoutes(api: Api, runtime: Runtime): void {
  api.openapi(
    route({
      ...ADDITION,
      path: "/evaluation-sessions/{id}/add-sample-and-evaluate",
      summary: "Add a sample, and wait for its results",
      responses: { 200: json(evaluatedSampleSchema), 202: json(evaluatedSampleSchema, STILL_GOING) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id: p_run } = context.req.valid("param");
      const { id: p_id, variable_values: p_values } = context.req.valid("json");
      await checkValues(db, p_run, p_values, false);
      const id = unwrap(await db.rpc("add_and_evaluate_row", { p_run, p_values, p_id }));
      const { results, status } = await awaitResults(runtime, db, id);
      return context.json({ ...(await readSessionSample(db, id)), results }, status);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/evaluation-samples/{id}/run-evaluation",
      tags,
      summary: "Make the results that a sample lacks, and wait for them",
      request: { params: idParams },
      responses: { 200: json(z.array(resultSchema)), 202: json(z.array(resultSchema), STILL_GOING) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = context.req.valid("param");
      unwrap(await db.rpc("evaluate_row", { p_row: id }));
      const { results, status } = await awaitResults(runtime, db, id);
      return context.json(results, status);
    },
  );
}

export function addRunRowRoutes(api: Api, runtime: Runtime): void {
  addEvaluationRoutes(api, runtime);
  addScopedLists(api, {
    path: "/evaluation-samples",
    tags,
    noun: "samples",
    schema: z.array(sessionSampleSchema),
    scopes: { task: "p_task", session: "p_run" },
    list: listSessionSamples,
  });

  api.openapi(
    route({
      ...ADDITION,
      path: "/evaluation-sessions/{id}/add-sample-no-evaluate",
      summary: "Add a sample",
      responses,
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id: p_run } = context.req.valid("param");
      const { id: p_id, variable_values: p_values } = context.req.valid("json");
      await checkValues(db, p_run, p_values, true);
      const id = unwrap(await db.rpc("add_run_row", { p_run, p_values, p_id }));
      return context.json(await readSessionSample(db, id), 200);
    },
  );

  api.openapi(
    route({
      method: "put",
      path: "/evaluation-samples/{id}",
      tags,
      summary: "Change the values of a sample that has no results",
      request: { params: idParams, body: body(sampleBodySchema) },
      responses,
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id, session_id } = await readSessionSample(db, context.req.valid("param").id);
      const { variable_values: p_values } = context.req.valid("json");
      await checkValues(db, session_id, p_values, true);
      unwrap(await db.rpc("update_run_row", { p_row: id, p_values }));
      return context.json(await readSessionSample(db, id), 200);
    },
  );

  api.openapi(
    route({
      method: "delete",
      path: "/evaluation-samples/{id}",
      tags,
      summary: "Delete a sample with its results",
      request: { params: idParams },
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      unwrap(await context.var.caller.db.rpc("delete_run_row", { p_row: context.req.valid("param").id }));
      return context.body(null, 204);
    },
  );
}
