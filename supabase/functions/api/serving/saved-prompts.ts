import { tablePage } from "../../_shared/db/table-page.ts";
import { found } from "../../_shared/db/unwrap.ts";
import { calledPrompt, callerWarnings } from "../../_shared/contract/serving/caller-warnings.ts";
import {
  changedPromptSchema,
  savedPromptChangesSchema,
  savedPromptSchema,
  savePromptSchema,
} from "../../_shared/contract/serving/saved-prompt.ts";
import { answerPage, pageQuery } from "../../_shared/http/paging.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import { livePrompt } from "../../_shared/services/serving/live-prompt.ts";
import { readSavedPrompt, toSavedPrompt } from "../../_shared/services/serving/read-saved-prompt.ts";
import { savePrompt } from "../../_shared/services/serving/save-prompt.ts";
import type { Api } from "../caller.ts";

const tags = ["Saved prompts"];
const responses = { 200: json(savedPromptSchema, "The saved prompt, with its live version") };
const changed = { 200: json(changedPromptSchema, "The saved prompt, with its live version") };
const one = { path: "/prompts/saved/{id}" as const, tags, request: { params: idParams }, responses };

export function addSavedPromptRoutes(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/prompts/saved",
      tags,
      summary: "List saved prompts, most recently changed first",
      request: { query: pageQuery },
      responses: { 200: json(savedPromptSchema.array()) },
    }),
    async (context) => {
      const saved = context.var.caller.lists().from("live_saved_prompts");
      const page = context.req.valid("query");
      const listed = await tablePage(
        () => saved.select("*", { count: "exact" }).order("updated_at", { ascending: false }).order("id"),
        page,
        toSavedPrompt,
      );
      return answerPage(context, page, listed);
    },
  );

  api.openapi(
    route({
      method: "post",
      path: "/prompts/saved",
      tags,
      summary: "Save a prompt, or the next version of one",
      request: { body: body(savePromptSchema) },
      responses: changed,
    }),
    async (context) => {
      const { caller } = context.var;
      const request = context.req.valid("json");
      const before = request.id === undefined ? undefined : await livePrompt(caller.db, request.id);
      const source = request.evaluation_session_id ?? request.task_id ?? request.id;
      const id = await savePrompt(caller.db, await caller.catalogue(source), request);
      const saved = await readSavedPrompt(caller.db, id);
      return context.json({ ...saved, ...callerWarnings(before, calledPrompt(saved)) }, 200);
    },
  );

  api.openapi(route({ ...one, method: "get", summary: "Read a saved prompt" }), async (context) =>
    context.json(await readSavedPrompt(context.var.caller.db, context.req.valid("param").id), 200),
  );

  api.openapi(
    route({
      ...one,
      method: "put",
      summary: "Rename a saved prompt, choose its live version, or stop keeping its inputs and outputs",
      request: { params: idParams, body: body(savedPromptChangesSchema) },
      responses: changed,
    }),
    async (context) => {
      const { db } = context.var.caller;
      const { id } = context.req.valid("param");
      const { prompt_title: title, ...changes } = context.req.valid("json");
      const before = changes.live_version === undefined ? undefined : await livePrompt(db, id);
      found(
        await db
          .from("saved_prompts")
          .update({ ...changes, title, id })
          .eq("id", id)
          .select("id")
          .maybeSingle(),
        "Saved prompt",
      );
      const saved = await readSavedPrompt(db, id);
      return context.json({ ...saved, ...callerWarnings(before, calledPrompt(saved)) }, 200);
    },
  );

  api.openapi(
    route({
      ...one,
      method: "delete",
      summary: "Delete a saved prompt with its versions and calls",
      responses: { 204: { description: "Deleted" } },
    }),
    async (context) => {
      const removal = context.var.caller.db
        .from("saved_prompts")
        .delete()
        .eq("id", context.req.valid("param").id);
      found(await removal.select("id").maybeSingle(), "Saved prompt");
      return context.body(null, 204);
    },
  );
}
