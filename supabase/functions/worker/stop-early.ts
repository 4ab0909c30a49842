import { asJson } from "../_shared/db/json.ts";
import { unwrap } from "../_shared/db/unwrap.ts";
import { look } from "../_shared/domain/stats/stopping/stopping-rule.ts";
import { logError } from "../_shared/log.ts";
import type { Runtime } from "../_shared/runtime.ts";
import type { Batch } from "./batch.ts";

/**
 * Applies the stopping rule to a batch's newly finished rows, and tells whether that may have let more rows in.
 * A look that is not recorded comes again with the next batch, and one that is recorded twice counts once.
 */
export async function takeLooks({ service }: Runtime, { looks }: Batch): Promise<boolean> {
  let recorded = false;
  for (const { run_id, ...seen } of looks) {
    try {
      const { evidence, drops } = look(seen);
      const call = service.rpc("record_look", {
        p_run: run_id,
        p_from: seen.from,
        p_until: seen.from + seen.rows.length,
        p_evidence: evidence,
        p_drops: asJson(drops),
      });
      unwrap(await call);
      recorded = true;
    } catch (error) {
      logError("record_look_failed", error, { run_id });
    }
  }
  return recorded;
}
