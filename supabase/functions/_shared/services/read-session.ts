import type { Db } from "../db/client.ts";
import { found } from "../db/unwrap.ts";
import type { Tables } from "../domain/database.types.ts";
import { messagesSchema, promptVariables } from "../domain/prompt.ts";
import { progressPercent, type Session, sessionSchema } from "../domain/session.ts";

type StoredRun = Tables<"runs"> & {
  run_prompts: Tables<"run_prompts">[];
  run_evaluators: Tables<"run_evaluators">[];
};

function inOrder<Item extends { position: number }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => a.position - b.position);
}

function toSessionPrompt(prompt: Tables<"run_prompts">): object {
  const usesSchema = prompt.response_format === "schema";
  return {
    ...prompt,
    variantId: prompt.variant_id,
    parameters: {
      ...(prompt.parameters as object),
      responseFormat: usesSchema ? "structured" : prompt.response_format,
    },
    functions: prompt.tools,
    output_schema: prompt.response_schema,
    use_schema: usesSchema,
  };
}

function toSession(run: StoredRun): Session {
  return sessionSchema.parse({
    ...run,
    progress: progressPercent(run),
    variables: promptVariables(run.run_prompts.flatMap((prompt) => messagesSchema.parse(prompt.messages))),
    prompts: inOrder(run.run_prompts).map(toSessionPrompt),
    kpis: inOrder(run.run_evaluators),
    config: run,
  });
}

export async function readSession(db: Db, id: string): Promise<Session> {
  return toSession(
    found(
      await db.from("runs").select("*, run_prompts(*), run_evaluators(*)").eq("id", id).maybeSingle(),
      "Session",
    ),
  );
}
