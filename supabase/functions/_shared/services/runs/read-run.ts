import type { Db } from "../../db/client.ts";
import { found } from "../../db/unwrap.ts";
import { toApiFormat } from "../../contract/tasks/api-format.ts";
import { toToolFields } from "../../contract/tasks/tool-fields.ts";
import type { Tables } from "../../domain/database.types.ts";
import { progressPercent } from "../../domain/format.ts";
import {
  type FixedPrompt,
  fixedPromptSchema,
  messagesSchema,
  promptVariables,
} from "../../domain/prompts/prompt.ts";
import { toolsSchema } from "../../domain/prompts/tool.ts";
import { runSourceSchema } from "../../domain/runs/own-code.ts";
import { describeRescore } from "../../contract/runs/rescore.ts";
import { type Session, sessionSchema } from "../../contract/runs/session.ts";

export type StoredRun = Tables<"runs"> & {
  run_prompts: Tables<"run_prompts">[];
  run_configs: Tables<"run_configs">[];
  run_evaluators: Tables<"run_evaluators">[];
};

export function inOrder<Item extends { position: number }>(items: Item[]): Item[] {
  return items.toSorted((a, b) => a.position - b.position);
}

function toSessionPrompt(prompt: Tables<"run_prompts">): object {
  return {
    ...prompt,
    variantId: prompt.variant_id,
    parameters: {
      ...(prompt.parameters as object),
      responseFormat: toApiFormat(prompt.response_format),
    },
    ...toToolFields(prompt),
    output_schema: prompt.response_schema,
    use_schema: prompt.response_format === "schema",
  };
}

export const STORED_RUN = "*, run_prompts(*), run_configs(*), run_evaluators(*)";

export function activeEvaluators(run: StoredRun): Tables<"run_evaluators">[] {
  return inOrder(run.run_evaluators.filter(({ retired_at }) => retired_at === null));
}

export function promptsOf(run: StoredRun): Array<FixedPrompt & { id: string; label: string }> {
  return run.run_prompts.map((prompt) => ({
    ...fixedPromptSchema.parse(prompt),
    id: prompt.id,
    label: prompt.label,
  }));
}

export function toSession(run: StoredRun): Session {
  return sessionSchema.parse({
    ...run,
    progress: progressPercent(run),
    variables: promptVariables(
      run.run_prompts.flatMap(({ messages }) => messagesSchema.parse(messages)),
      run.run_prompts.flatMap(({ tools }) => toolsSchema.parse(tools)),
    ),
    prompts: inOrder(run.run_prompts).map(toSessionPrompt),
    kpis: activeEvaluators(run),
    source: runSourceSchema.safeParse(run.source).data ?? null,
    rescore: describeRescore(run.earlier_scoring, inOrder(run.run_evaluators)),
    config: {
      ...run,
      ...(run.grid as object),
      baseline: run.run_configs.find(({ position }) => position === run.baseline_position)?.label ?? null,
    },
  });
}

export async function readStoredRun(db: Db, id: string): Promise<StoredRun> {
  return found(await db.from("runs").select(STORED_RUN).eq("id", id).maybeSingle(), "Session");
}

export async function readSession(db: Db, id: string): Promise<Session> {
  return toSession(await readStoredRun(db, id));
}
