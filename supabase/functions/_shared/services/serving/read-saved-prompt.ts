import type { Db } from "../../db/client.ts";
import { found } from "../../db/unwrap.ts";
import { toApiFormat } from "../../contract/tasks/api-format.ts";
import { toToolFields } from "../../contract/tasks/tool-fields.ts";
import type { Tables } from "../../domain/database.types.ts";
import { contentOf } from "../../domain/prompts/prompt-content.ts";
import { requiredColumns } from "../../domain/prompts/prompt.ts";
import {
  type SavedPrompt,
  savedPromptSchema,
  type SavedVersion,
  savedVersionSchema,
  storedPromptSchema,
} from "../../contract/serving/saved-prompt.ts";

type LiveRow = Tables<"live_saved_prompts">;

export function toSavedVersion(row: Tables<"saved_prompt_versions"> | LiveRow): SavedVersion {
  const { provider, model, messages, tools, response_format, response_schema, parameters, variable_types } =
    storedPromptSchema.parse(row.prompt);
  const params = { ...parameters, responseFormat: toApiFormat(response_format) };
  return savedVersionSchema.parse({
    ...row,
    prompt_content: contentOf(messages),
    messages,
    parameters: params,
    output_schema: response_schema,
    use_schema: response_format === "schema",
    variables: requiredColumns(messages, tools),
    variable_types,
    config: { provider, model, params, ...toToolFields({ tools, parameters }), messages },
    evaluation_session_id: row.run_id,
  });
}

export function toSavedPrompt(row: LiveRow): SavedPrompt {
  return savedPromptSchema.parse({
    ...row,
    ...toSavedVersion(row),
    prompt_title: row.title,
    created_at: row.first_saved_at,
  });
}

export async function readSavedPrompt(db: Db, id: string): Promise<SavedPrompt> {
  return toSavedPrompt(
    found(await db.from("live_saved_prompts").select().eq("id", id).maybeSingle(), "Saved prompt"),
  );
}
