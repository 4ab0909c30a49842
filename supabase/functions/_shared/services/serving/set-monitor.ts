import type { z } from "zod";
import type { monitorSettingsSchema } from "../../contract/serving/monitor.ts";
import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import { evaluatorVariables } from "../../domain/evaluators/evaluator-template.ts";
import { isForLiveCalls } from "../../domain/evaluators/evaluator.ts";
import { missingVariables } from "../../domain/prompts/template.ts";
import { guardBaseUrl } from "../../llm/url-guard.ts";
import { Refusal } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import type { Catalogue } from "../models/catalogue.ts";
import { checkPrices } from "../runs/check-prices.ts";
import { planEvaluators } from "../runs/plan-evaluators.ts";
import { readSavedPrompt } from "./read-saved-prompt.ts";

/** Refuses whatever could score no call. */
export async function setMonitor(
  { settings }: Runtime,
  db: Db,
  catalogue: Catalogue,
  id: string,
  asked: z.infer<typeof monitorSettingsSchema>,
): Promise<void> {
  const { variables } = await readSavedPrompt(db, id);
  const { kpis, sample_rate, max_cost_per_day, webhook_url } = asked;
  if (sample_rate > 0 && kpis.length === 0)
    throw new Refusal(400, "A monitor needs a KPI to score calls by.");
  for (const [index, kpi] of kpis.entries()) {
    if (!isForLiveCalls(kpi))
      throw new Refusal(
        400,
        `"${kpi.name}" cannot score live calls, which have no expected answer and no second output.`,
      );
    if (kpi.name === "feedback" || kpis.findIndex(({ name }) => name === kpi.name) < index)
      throw new Refusal(400, `The name "${kpi.name}" is taken.`);
    const [unknown] = missingVariables(evaluatorVariables(kpi), variables);
    if (unknown)
      throw new Refusal(400, `"${kpi.name}" uses {${unknown}}, which the prompt's callers do not send.`);
  }
  const planned =
    kpis.length > 0
      ? await planEvaluators(db, catalogue, { task_id: "", columns: null, prompts: [] }, kpis)
      : [];
  await checkPrices(db, planned, catalogue, Boolean(max_cost_per_day));
  if (webhook_url) await guardBaseUrl(webhook_url, settings.ASSAY_ALLOW_PRIVATE_URLS);
  const p_monitor = asJson({ ...asked, kpis: planned.map((kpi) => ({ ...kpi, outdated: false })) });
  unwrap(await db.rpc("set_monitor", { p_saved: id, p_monitor }));
}
