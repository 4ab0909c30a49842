import { z } from "zod";
import type { Db } from "../../_shared/db/client.ts";
import { tablePage } from "../../_shared/db/table-page.ts";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import {
  addCallsSchema,
  callFilterSchema,
  promptCallSchema,
  savedVersionSchema,
} from "../../_shared/contract/serving/saved-prompt.ts";
import { answerPage, pageArguments, pageQuery, readPage } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { toSavedVersion } from "../../_shared/services/serving/read-saved-prompt.ts";
import type { Api } from "../caller.ts";

const tags = ["Saved prompts"];
const list = { method: "get" as const, tags, request: { params: idParams, query: pageQuery } };
const NEWEST_FIRST = { ascending: false };

/** The columns that its versions and calls are indexed by. */
async function keyOf(db: Db, id: string): Promise<{ workspace_id: string; saved_prompt_id: string }> {
  const saved = found(
    await db.from("saved_prompts").select("workspace_id").eq("id", id).maybeSingle(),
    "Saved prompt",
  );
  return { ...saved, saved_prompt_id: id };
}

export function addSavedPromptHistoryRoutes(api: Api): void {
  api.openapi(
    route({
      ...list,
      path: "/prompts/saved/{id}/versions",
      summary: "List a saved prompt's versions, newest first",
      responses: { 200: json(savedVersionSchema.array()) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const key = await keyOf(db, context.req.valid("param").id);
      const page = context.req.valid("query");
      const versions = await tablePage(
        () =>
          db
            .from("saved_prompt_versions")
            .select("*", { count: "exact" })
            .match(key)
            .order("version", NEWEST_FIRST),
        page,
        toSavedVersion,
      );
      return answerPage(context, page, versions);
    },
  );

  api.openapi(
    route({
      ...list,
      path: "/prompts/saved/{id}/calls",
      summary: "List a saved prompt's kept calls, newest first",
      request: { params: idParams, query: pageQuery.extend(callFilterSchema.shape) },
      responses: { 200: json(promptCallSchema.array()) },
    }),
    async (context) => {
      const { limit, offset, ...p_filter } = context.req.valid("query");
      const wanted = {
        p_saved: context.req.valid("param").id,
        p_filter,
        ...pageArguments({ limit, offset }),
      };
      const calls = readPage(
        promptCallSchema,
        unwrap(await context.var.caller.db.rpc("list_prompt_calls", wanted)),
      );
      return answerPage(context, { limit, offset }, calls);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/prompts/saved/{id}/calls/add-to-dataset",
      tags,
      summary: "Add the inputs of chosen calls to a dataset",
      request: { params: idParams, body: body(addCallsSchema) },
      responses: { 200: json(z.object({ added: z.number() })) },
    }),
    async (context) => {
      const {
        call_ids: p_calls,
        dataset_id: p_dataset,
        output_column: p_output_column,
      } = context.req.valid("json");
      const wanted = { p_saved: context.req.valid("param").id, p_calls, p_dataset, p_output_column };
      return context.json(
        { added: unwrap(await context.var.caller.db.rpc("add_calls_to_dataset", wanted)) },
        200,
      );
    },
  );
}
