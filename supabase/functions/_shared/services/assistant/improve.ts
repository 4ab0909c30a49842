import { z } from "zod";
import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import type { Improvement } from "../../contract/assistant/assistant.ts";
import { fixedPromptSchema } from "../../domain/prompts/prompt.ts";
import { Refusal } from "../../refusal.ts";
import type { Catalogue } from "../models/catalogue.ts";
import { checkPrompt } from "../runs/plan-prompt.ts";
import { refuseCodeEvaluators } from "../runs/plan-evaluators.ts";
import { refuseOwnCode } from "../runs/plan-targets.ts";
import { activeEvaluators, readStoredRun } from "../runs/read-run.ts";
import type { Assistant } from "./ask.ts";
import { rewriteFromFailures } from "./rewrite-prompt.ts";

const FEWEST_INPUTS = 4;

const splitSchema = z.object({
  inputs: z.number(),
  held_out: z.array(z.string()),
  cases: z.array(
    z.object({
      values: z.record(z.string(), z.string()),
      output: z.string(),
      scores: z.array(z.object({ name: z.string(), score: z.number(), reason: z.string() })),
    }),
  ),
});

async function splitRows(db: Db, configId: string): Promise<z.infer<typeof splitSchema>> {
  const split = splitSchema.parse(unwrap(await db.rpc("split_for_rewrite", { p_run_config: configId })));
  if (split.inputs < FEWEST_INPUTS) {
    throw new Refusal(
      400,
      `Improving needs at least ${FEWEST_INPUTS} different samples, half to learn from and half to test on. This session has ${split.inputs}.`,
    );
  }
  if (split.cases.length === 0)
    throw new Refusal(
      400,
      "No scored output fell short, so there is nothing to learn from. Add harder samples and run again.",
    );
  return split;
}

/** Rewrites a configuration's prompt and creates, without starting it, the session that tests the rewrite. */
export async function improveFromFailures(
  { db, assistant, catalogue }: { db: Db; assistant: Assistant; catalogue: Catalogue },
  runId: string,
  configId: string,
): Promise<Improvement> {
  const run = await readStoredRun(db, runId);
  const config = run.run_configs.find(({ id }) => id === configId);
  if (!config) throw new Refusal(404, "Configuration not found");
  refuseOwnCode(config, "rewritten");
  refuseCodeEvaluators(activeEvaluators(run));
  if (!run.finished) throw new Refusal(409, "Only a session that has finished can be improved from.");
  const stored = run.run_prompts.find(({ id }) => id === config.prompt_id);
  const prompt = fixedPromptSchema.parse({ ...stored, parameters: config.parameters });
  // Before the rewrite is paid for, since a model that is out of reach could not test it.
  const { rules } = catalogue.choose(config.provider, config.model);
  const { cases, held_out } = await splitRows(db, configId);

  const goals = run.run_evaluators.filter(({ retired_at }) => retired_at === null);
  const { messages, note } = await rewriteFromFailures(assistant, {
    messages: prompt.messages,
    goals,
    cases,
  });
  checkPrompt({ ...prompt, messages }, "Rewrite", rules);
  const rewrite = { messages, note, cases: cases.length, simulated: assistant.model.simulated };
  const created = await db.rpc("create_improvement", {
    p_run_config: configId,
    p_run_rows: held_out,
    p_rewrite: asJson(rewrite),
  });
  return { ...rewrite, session_id: unwrap(created), held_out: held_out.length };
}
