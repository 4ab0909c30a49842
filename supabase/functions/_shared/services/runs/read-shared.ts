import { z } from "zod";
import {
  type SharedRow,
  sharedRowSchema,
  type SharedSession,
  sharedSessionSchema,
} from "../../contract/runs/shared-session.ts";
import { unwrap } from "../../db/unwrap.ts";
import { runSummarySchema } from "../../domain/runs/run-summary.ts";
import { againstOwnBaseline } from "../../domain/stats/baselines/baseline.ts";
import { runVerdict } from "../../domain/stats/verdict/run-verdict.ts";
import { type Page, pageArguments, type PageQuery, readPage } from "../../http/paging.ts";
import type { Runtime } from "../../runtime.ts";
import { type StoredRun, toSession } from "./read-run.ts";
import { withoutFileData } from "../../domain/attachments/source.ts";

const sharedRunSchema = z.object({ run: z.custom<StoredRun>(), summary: runSummarySchema });

/** The verdict of this run alone: a comparison with another would show that one too. */
export async function readSharedSession({ service }: Runtime, token: string): Promise<SharedSession> {
  const { run, summary } = sharedRunSchema.parse(unwrap(await service.rpc("shared_run", { p_token: token })));
  const verdict = runVerdict(summary);
  const { goal } = summary;
  const baseline =
    goal && againstOwnBaseline(goal.baseline, { summary, margin: goal.margin, alpha: verdict.alpha });
  return sharedSessionSchema.parse({
    session: { ...toSession(run), columns: run.columns, row_count: run.row_count },
    summary: {
      ...verdict,
      status: run.status,
      simulated: run.simulated,
      provisional: !run.finished,
      baseline: baseline ? { ...baseline, session_id: run.id } : undefined,
    },
  });
}

/** A provider's own words can name an account, a host or a part of a key. */
function withPlainError<Outcome extends { error: string | null }>(outcome: Outcome): Outcome {
  return { ...outcome, error: outcome.error === null ? null : "This step failed." };
}

export async function listSharedRows(
  { service }: Runtime,
  token: string,
  page: PageQuery,
): Promise<Page<SharedRow>> {
  const answer = await service.rpc("shared_rows", { p_token: token, ...pageArguments(page) });
  const { total, items } = readPage(sharedRowSchema, unwrap(answer));
  return {
    total,
    items: items.map((row) => ({
      ...row,
      variable_values: Object.fromEntries(
        Object.entries(row.variable_values).map(([name, cell]) => [name, withoutFileData(cell)]),
      ),
      results: row.results.map((result) => ({
        ...withPlainError(result),
        scores: result.scores.map(withPlainError),
      })),
    })),
  };
}
