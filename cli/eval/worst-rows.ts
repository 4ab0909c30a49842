import {
  type RunRow,
  runRowSchema,
  type StoredResult,
} from "../../supabase/functions/_shared/domain/runs/run-rows.ts";
import type { Client } from "./client.ts";
import type { Flags } from "./flags.ts";
import type { Report, WorstRow } from "./gate.ts";

const ROWS_EACH = { page: 50, otherwise: 3 };

function reasonsOf({ error, scores }: StoredResult): string[] {
  if (error !== null) return [error];
  return scores
    .filter(({ passed }) => !passed)
    .map(({ name, reason, error: failure }) => `${name}: ${failure ?? reason ?? ""}`);
}

/** For each configuration under test, its rows with errors and then those that failed, the lowest score first. */
export async function readWorstRows(
  api: Client,
  { checks, session, summary }: Omit<Report, "seconds">,
  { html }: Flags,
): Promise<{ worst_rows: WorstRow[] }> {
  const limit = html ? ROWS_EACH.page : ROWS_EACH.otherwise;
  const worst_rows: WorstRow[] = [];
  for (const { config_id, label } of checks) {
    const config = summary.configs.find(({ id }) => id === config_id);
    const filters = [...(config?.errors ? ["errored"] : []), ...(config?.mean === 1 ? [] : ["failed"])];
    const rows = new Map<string, RunRow>();
    for (const filter of filters) {
      const query = `config_id=${config_id}&filter=${filter}&sort=lowest_score&limit=${limit}`;
      for (const row of runRowSchema
        .array()
        .parse(await api("GET", `/evaluation-sessions/${session.id}/rows?${query}`)))
        rows.set(row.id, row);
    }
    for (const { number, variable_values: values, results } of [...rows.values()].slice(0, limit)) {
      const [worst] = results
        .filter((result) => reasonsOf(result).length > 0)
        .sort((a, b) => (a.score ?? -1) - (b.score ?? -1));
      if (worst)
        worst_rows.push({
          config_id,
          label,
          number,
          values,
          output: worst.output,
          context: worst.context,
          score: worst.score,
          reasons: reasonsOf(worst),
        });
    }
  }
  return { worst_rows };
}
