import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import { fromApiFormat } from "../../contract/tasks/api-format.ts";
import { toolFieldsProblem, toolsOf, toToolFields, withMaxSteps } from "../../contract/tasks/tool-fields.ts";
import { Refusal } from "../../refusal.ts";
import type { Tables } from "../../domain/database.types.ts";
import { contentOf, withContent } from "../../domain/prompts/prompt-content.ts";
import { DEFAULT_PARAMETERS, type Message, messagesSchema } from "../../domain/prompts/prompt.ts";
import type { VariantAnswer, VariantChanges } from "../../contract/tasks/variant.ts";
import type { Catalogue } from "../models/catalogue.ts";
import { changeFormat, checkResponseSchema } from "./change-format.ts";
import { type DescribedVariant, toVariantAnswer } from "./read-task.ts";

type Stored = Tables<"variants"> | null;

interface Target {
  taskId: string;
  id: string | undefined;
  /** Null when the variant is to be created. */
  stored: Stored;
}

/** A client that edits what it read sends both views back, so the one that it changed decides. */
function changeMessages({ messages, content }: VariantChanges, stored: Stored): Message[] | undefined {
  if (content === undefined) return messages;
  const before = messagesSchema.parse(stored?.messages ?? []);
  if (!messages?.length) return withContent(before, content);
  const changesOnlyContent = stored !== null && contentOf(messages) === contentOf(before);
  return changesOnlyContent ? withContent(messages, content) : messages;
}

async function changeModel(
  { provider, model }: VariantChanges,
  stored: Stored,
  catalogue: () => Promise<Catalogue>,
): Promise<{ provider?: string; model?: string }> {
  if (provider && model) return { provider, model };
  if (stored && (model ?? stored.model) === stored.model) return { provider };
  const loaded = await catalogue();
  if (model) return { model, provider: loaded.providerOf(model) };
  const fallback = loaded.choose(provider, undefined);
  return { provider: fallback.provider, model: fallback.id };
}

function formatColumns({ parameters, useSchema, outputSchema }: VariantChanges, stored: Stored): object {
  if ([parameters, useSchema, outputSchema].every((field) => field === undefined)) return {};
  const format = changeFormat(stored?.response_format ?? null, {
    useSchema,
    format: parameters && fromApiFormat(parameters.responseFormat),
  });
  // With no schema of its own, a variant uses its task's.
  const schema = outputSchema ?? stored?.response_schema;
  if (format === "schema" && schema) checkResponseSchema("outputSchema", schema);
  return { response_format: format, response_schema: outputSchema };
}

/** A client that knows nothing of results or steps changes a tool or a parameter without losing them. */
function toolColumns(
  { parameters, functions, tool_results, max_steps }: VariantChanges,
  stored: Stored,
): object {
  const before = toToolFields(stored ?? { tools: [], parameters: {} });
  const fields = {
    functions: functions ?? before.functions,
    tool_results: tool_results === undefined ? before.tool_results : tool_results,
    max_steps: max_steps === undefined ? before.max_steps : max_steps,
  };
  const problem = tool_results && toolFieldsProblem(fields);
  if (problem) throw new Refusal(400, problem);
  const kept = parameters ?? (stored?.parameters as object | undefined) ?? DEFAULT_PARAMETERS;
  return {
    ...((functions ?? tool_results) !== undefined && { tools: toolsOf(fields) }),
    ...((parameters ?? max_steps) !== undefined && {
      parameters: withMaxSteps({ ...kept, responseFormat: undefined, maxSteps: undefined }, fields),
    }),
  };
}

export async function saveVariant(
  { db, catalogue }: { db: Db; catalogue: () => Promise<Catalogue> },
  { taskId, id, stored }: Target,
  changes: VariantChanges,
): Promise<VariantAnswer> {
  const { name, description, notes, status, order, content } = changes;
  const columns = {
    name,
    description,
    notes,
    status,
    position: order,
    messages: changeMessages(changes, stored),
    ...toolColumns(changes, stored),
    ...formatColumns(changes, stored),
    ...(await changeModel(changes, stored, catalogue)),
  };
  const saved: unknown = unwrap(
    await db.rpc("save_variant", {
      p_task: taskId,
      p_variant: id,
      p_changes: asJson(columns),
      // `content` was laid over the messages that were read, which must not have changed since.
      p_revision: changes.ifRevision ?? (content === undefined ? undefined : stored?.revision),
    }),
  );
  return toVariantAnswer(saved as DescribedVariant);
}
