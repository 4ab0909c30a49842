import type { Db } from "../../db/client.ts";
import { asJson } from "../../db/json.ts";
import { unwrap } from "../../db/unwrap.ts";
import {
  type NewResult,
  type ResultChanges,
  resultChangesSchema,
} from "../../contract/runs/session-result.ts";
import { Refusal } from "../../refusal.ts";
import { readResult, readSessionSample } from "./read-results.ts";

function storedFields(result: ResultChanges): object {
  const { kpi_results = {}, judge_costs = {}, judge_latencies = {} } = result;
  return {
    output: result.actual_output,
    prompt: result.prompt,
    cost: result.llm_cost,
    latency_ms: result.llm_latency,
    stop_reason: result.stop_reason,
    comments: result.comments,
    scores: Object.entries(kpi_results).map(([name, verdict]) => ({
      name,
      ...verdict,
      cost: judge_costs[name],
      latency_ms: judge_latencies[name],
    })),
  };
}

async function findConfig(db: Db, runId: string, { config_id, prompt_id }: NewResult): Promise<string> {
  if (config_id) return config_id;
  const configs = unwrap(await db.from("run_configs").select("id, prompt_id").eq("run_id", runId));
  const [config, ...others] = configs.filter((each) => (prompt_id ?? each.prompt_id) === each.prompt_id);
  if (config && others.length === 0) return config.id;
  throw new Refusal(400, "config_id: Say which of the session's configurations this result belongs to.");
}

/** Stores a result that was made elsewhere, and gives its id. */
export async function importResult(db: Db, result: NewResult): Promise<string> {
  const sample = await readSessionSample(db, result.sample_id);
  if (result.session_id && result.session_id.toLowerCase() !== sample.session_id) {
    throw new Refusal(400, "The sample does not belong to this session.");
  }
  return unwrap(
    await db.rpc("import_result", {
      p_row: sample.id,
      p_config: await findConfig(db, sample.session_id, result),
      p_fields: asJson({ ...storedFields(result), id: result.id }),
    }),
  );
}

/** Equal for values that differ only in the order of their keys. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) =>
    part && typeof part === "object"
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
}

/** A client may send a result of ours back whole, as long as only its comments differ. */
export async function updateResult(db: Db, id: string, changes: ResultChanges): Promise<void> {
  const result = await readResult(db, id);
  const present = resultChangesSchema.parse(result);
  const changed = resultChangesSchema
    .keyof()
    .options.filter(
      (name) =>
        name !== "comments" && name in changes && canonical(changes[name]) !== canonical(present[name]),
    );
  if (changed.length > 0 && result.imported) {
    const p_fields = asJson(storedFields({ ...present, ...changes }));
    unwrap(await db.rpc("update_imported_result", { p_imported_result: id, p_fields }));
    return;
  }
  if (changed.length > 0) {
    throw new Refusal(
      403,
      `Only comments can change on a result that Assay made, not ${changed.join(" or ")}.`,
    );
  }
  if (changes.comments === undefined) return;
  unwrap(await db.rpc("comment_result", { p_result: id, p_comments: changes.comments ?? "" }));
}
