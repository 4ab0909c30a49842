import type { Db } from "../../db/client.ts";
import { found } from "../../db/unwrap.ts";
import { runSummarySchema } from "../../domain/runs/run-summary.ts";
import { type SessionSummary, sessionSummarySchema } from "../../contract/runs/session-summary.ts";
import {
  againstEarlierBaseline,
  againstOwnBaseline,
  earlierBaselineSchema,
} from "../../domain/stats/baselines/baseline.ts";
import { runVerdict } from "../../domain/stats/verdict/run-verdict.ts";
import { DEFAULT_MARGIN } from "../../domain/stats/sums.ts";

export async function summarizeRun(
  db: Db,
  id: string,
  asked: { baseline?: string; margin?: number },
): Promise<SessionSummary> {
  // The status is read first, so that a summary is never older than the status that calls it final.
  const run = found(
    await db.from("runs").select("status, finished, simulated").eq("id", id).maybeSingle(),
    "Session",
  );
  const summary = runSummarySchema.parse(found(await db.rpc("run_summary", { p_run: id }), "Session"));
  const verdict = runVerdict(summary);
  const answer = sessionSummarySchema.parse({ ...verdict, ...run, provisional: !run.finished });
  const baseline = asked.baseline ?? summary.goal?.baseline;
  if (baseline === undefined) return answer;

  const margin = asked.margin ?? summary.goal?.margin ?? DEFAULT_MARGIN;
  const question = { summary, margin, alpha: verdict.alpha };
  const own = againstOwnBaseline(baseline, question);
  if (own) return { ...answer, baseline: { ...own, session_id: id } };

  const sums = found(await db.rpc("baseline_sums", { p_run: id, p_baseline: baseline }), "Baseline");
  const earlier = earlierBaselineSchema.parse(sums);
  return {
    ...answer,
    baseline: { ...againstEarlierBaseline(earlier, question), session_id: earlier.session_id },
  };
}
