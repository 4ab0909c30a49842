import { z } from "zod";
import {
  type NewOptimization,
  type OptimizationEstimate,
  repeatWarnings,
} from "../../contract/assistant/optimization.ts";
import { newSessionSchema, type NewSession } from "../../contract/runs/session.ts";
import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { found, unwrap } from "../../db/unwrap.ts";
import { isPairwise } from "../../domain/evaluators/evaluator.ts";
import { formatCount, formatEstimate } from "../../domain/format.ts";
import { chooseSizes, FEWEST_ROWS, rewritesIn, testReserve } from "../../domain/optimizer/budget.ts";
import type { Plan } from "../../domain/optimizer/plan.ts";
import { isBlankMessage } from "../../domain/prompts/prompt.ts";
import { Refusal } from "../../refusal.ts";
import { judgeParameters } from "../calls/judge.ts";
import type { Catalogue } from "../models/catalogue.ts";
import { checkPrices } from "../runs/check-prices.ts";
import { planRun } from "../runs/create-run.ts";
import { estimatePlan } from "../runs/estimate.ts";
import { type PlannedEvaluator, refuseCodeEvaluators } from "../runs/plan-evaluators.ts";
import { variantAsPrompt } from "../runs/plan-prompt.ts";
import { refuseOwnCode } from "../runs/plan-targets.ts";
import { readStoredRun, toSession } from "../runs/read-run.ts";
import type { RunPlan } from "../runs/run-plan.ts";
import { rewriteTokens } from "./prompt-draft.ts";
import { SANDBOX_PROVIDER } from "../../domain/models/model.ts";

const USUAL_PROPOSAL = { input: 3000, output: 600 };
const TELLING_TEST_ROWS = 30;
const splitSchema = z.object({ inputs: z.number(), earlier_tests: z.number() });

export interface PlannedOptimization {
  plan: Plan;
  datasetId: string;
  evaluators: PlannedEvaluator[];
  estimate: OptimizationEstimate;
}

/** As a session of the one prompt. */
async function startingPoint(db: Db, task_id: string, asked: NewOptimization): Promise<NewSession> {
  const { variant_id, config_id, prompt, kpis, dataset_id } = asked;
  if ([variant_id, config_id, prompt].filter(Boolean).length !== 1)
    throw new Refusal(400, "Name the prompt to start from with one of variant_id, config_id and prompt.");
  if (!config_id) {
    const variant =
      variant_id &&
      found(await db.from("variants").select().match({ id: variant_id, task_id }).maybeSingle(), "Variant");
    return newSessionSchema.parse({
      task_id,
      kpis,
      prompts: [variant ? variantAsPrompt(variant) : prompt],
      config: { dataset_id },
    });
  }
  const config = found(
    await db.from("run_configs").select().eq("id", config_id).maybeSingle(),
    "Configuration",
  );
  refuseOwnCode(config, "optimised");
  const run = await readStoredRun(db, config.run_id);
  if (run.task_id !== task_id) throw new Refusal(404, "Configuration not found");
  if (!(dataset_id ?? run.dataset_id))
    throw new Refusal(400, "That session's dataset is gone, or was a file. Choose a dataset.");
  const session = toSession(run);
  const ran = session.prompts.find(({ id }) => id === config.prompt_id);
  const { provider, model } = config;
  const parameters = { ...ran?.parameters, ...(config.parameters as object) };
  return newSessionSchema.parse({
    task_id,
    kpis: kpis ?? session.kpis,
    prompts: [{ ...ran, provider, model, parameters }],
    config: { dataset_id: dataset_id ?? run.dataset_id },
  });
}

/** One row with its judging, and the worst case of one call. Null where a price is unknown. */
async function rowEffort(
  db: Db,
  run: RunPlan,
): Promise<{ calls: number; cost: number | null; worst: number }> {
  const { calls, cost_expected, cost_max } = await estimatePlan(db, run, 1);
  const rows = run.dataset.row_count;
  return {
    calls: calls / rows,
    cost: cost_expected === null ? null : cost_expected / rows,
    worst: (cost_max ?? 0) / rows,
  };
}

async function proposalCost(
  db: Db,
  workspace: string,
  { provider, model }: Plan["proposer"],
): Promise<number> {
  const p_calls = asJson([{ provider, model, calls: 1, ...USUAL_PROPOSAL }]);
  const priced = unwrap(await db.rpc("price_calls", { p_calls, p_workspace: workspace }));
  return z.object({ cost_expected: z.number().nullable() }).parse(priced).cost_expected ?? 0;
}

/** Settles everything about an optimisation, and refuses one that could prove nothing. It stores nothing. */
export async function planOptimization(
  db: Db,
  catalogue: Catalogue,
  taskId: string,
  asked: NewOptimization,
): Promise<PlannedOptimization> {
  const budget = { cost: asked.max_cost ?? Infinity, calls: asked.max_calls ?? Infinity };
  if (budget.cost === Infinity && budget.calls === Infinity)
    throw new Refusal(400, "Give it a budget: max_cost, max_calls or both.");
  const session = await startingPoint(db, taskId, asked);
  session.config.max_cost = asked.max_cost;
  const planned = await planRun(db, catalogue, session);
  const evaluators = planned.evaluators.filter((evaluator) => !isPairwise(evaluator));
  refuseCodeEvaluators(evaluators);
  const [original] = planned.prompts;
  if (!original) throw new Refusal(400, "There is no prompt to optimise.");
  if (original.messages.some(({ role, toolCalls }) => role === "tool" || toolCalls?.length))
    throw new Refusal(
      400,
      "A prompt with tool calls written into its messages cannot be optimised. Give its tools results instead.",
    );
  const p_split = {
    p_task: taskId,
    p_dataset: planned.dataset.id,
    p_columns: original.variables,
    p_seed: asked.seed,
  };
  const { inputs, earlier_tests } = splitSchema.parse(unwrap(await db.rpc("preview_split", p_split)));
  if (inputs < 3 * FEWEST_ROWS)
    throw new Refusal(
      400,
      `Optimising needs at least ${3 * FEWEST_ROWS} different samples: a third each to learn from, to choose by and to test on. The dataset has ${inputs}.`,
    );

  const row = await rowEffort(db, { ...planned, evaluators });
  const target = asked.cheaper_model
    ? catalogue.choose(asked.cheaper_provider ?? undefined, asked.cheaper_model)
    : undefined;
  const cheaper = target && { provider: target.provider, model: target.id };
  if (cheaper) {
    const moved = await planRun(db, catalogue, {
      ...session,
      config: { ...session.config, models: [cheaper] },
    });
    const { cost } = await rowEffort(db, { ...moved, evaluators });
    if (cost === null || row.cost === null || cost >= row.cost)
      throw new Refusal(400, `${cheaper.model} is not known to cost less than ${original.model}.`);
  }
  const writer = catalogue.choose(asked.proposer_provider ?? undefined, asked.proposer_model ?? undefined);
  const usual = judgeParameters(writer.rules);
  const parameters = {
    ...usual,
    temperature: 0.8,
    maxTokens: usual.maxTokens + rewriteTokens(original.messages),
  };
  const proposer = { provider: writer.provider, model: writer.id, parameters };
  await checkPrices(db, [proposer], catalogue, budget.cost < Infinity);

  const effort = { calls: row.calls, cost: row.cost ?? 0 };
  const own = catalogue.choose(original.provider, original.model);
  const plan: Plan = {
    prompt: { ...original, messages: original.messages.filter((message) => !isBlankMessage(message)) },
    rules: (target ?? own).rules,
    cheaper: cheaper ? { ...cheaper, margin: asked.margin } : null,
    proposer,
    goals: evaluators.map(({ name, goal }) => ({ name, goal })),
    answerColumn:
      evaluators.find(
        ({ type, options }) => ["exact", "json_fields", "number"].includes(type) && !options.any_of,
      )?.expected_column ?? null,
    seed: asked.seed,
    rows: chooseSizes(inputs, budget, effort),
    row: effort,
    proposal: { calls: 1, cost: await proposalCost(db, planned.task.workspace_id, proposer) },
    headroom: 2 * row.worst,
    simulated:
      own.simulated || writer.simulated || evaluators.some(({ provider }) => provider === SANDBOX_PROVIDER),
  };
  const reserve = testReserve(plan, effort);
  const rewrites = rewritesIn(budget, plan);
  if (rewrites === 0)
    throw new Refusal(
      400,
      `This budget does not pay for one rewrite. The test alone needs ${formatCount(reserve.calls)} calls${row.cost ? ` and ${formatEstimate(reserve.cost)}` : ""}; give it about three times that.`,
    );
  const warnings = [
    ...repeatWarnings(earlier_tests),
    ...(plan.rows.test < TELLING_TEST_ROWS
      ? [
          `${plan.rows.test} test rows can show only a very large gain${cheaper ? ", and cannot show that a model is no worse" : ""}. More samples, or a larger budget, would give more.`,
        ]
      : []),
    ...planned.warnings,
  ];
  const estimate = {
    rows: plan.rows,
    rewrites,
    test_calls: reserve.calls,
    test_cost: row.cost === null ? null : reserve.cost,
    warnings,
  };
  return { plan, datasetId: planned.dataset.id, evaluators, estimate };
}
