import { z } from "zod";
import type { Db } from "../../_shared/db/client.ts";
import { asJson } from "../../_shared/db/json.ts";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import { changedRowsTable } from "../../_shared/domain/runs/changed-rows.ts";
import { type ExportedTable, resultsTable } from "../../_shared/domain/runs/results-table.ts";
import { ROW_FILTERS, ROW_SORTS } from "../../_shared/domain/runs/run-rows.ts";
import { cleanText } from "../../_shared/domain/text.ts";
import { idParams, route } from "../../_shared/http/route.ts";
import { answerTableFile, exportQuery, tableFileResponse } from "../../_shared/http/table-file.ts";
import { Refusal } from "../../_shared/refusal.ts";
import {
  activeEvaluators,
  promptsOf,
  readStoredRun,
  type StoredRun,
} from "../../_shared/services/runs/read-run.ts";
import { readFile } from "../../_shared/services/attachments/store.ts";
import type { Api } from "../caller.ts";

const viewQuery = exportQuery.extend({
  config_id: z.guid().toLowerCase().optional().describe("Only this configuration's results"),
  filter: z.enum(ROW_FILTERS).optional(),
  search: z.string().trim().transform(cleanText).optional(),
  sort: z.enum(ROW_SORTS).optional(),
  baseline: z.guid().optional().describe("Gives the rows where `config_id` differs from this configuration"),
  changed: z.enum(["worse", "better"]).optional().describe("With `baseline`; `worse` when absent"),
});
type View = z.infer<typeof viewQuery>;

async function results(db: Db, run: StoredRun, view: View): Promise<ExportedTable> {
  if (view.changed) throw new Refusal(400, "changed: Name the baseline to compare with.");
  const shown = { p_run: run.id, p_config: view.config_id };
  const wanted = { ...shown, p_filter: view.filter, p_search: view.search, p_sort: view.sort };
  return resultsTable(
    {
      columns: run.columns,
      configs: run.run_configs,
      prompts: promptsOf(run),
      evaluators: activeEvaluators(run),
    },
    unwrap(await db.rpc("find_run_rows", wanted)),
    async (p_positions) => unwrap(await db.rpc("export_run_rows", { ...shown, p_positions })),
  );
}

async function changedRows(db: Db, run: StoredRun, view: View, baseline: string): Promise<ExportedTable> {
  if (!view.config_id)
    throw new Refusal(400, "config_id: Name the configuration to compare with the baseline.");
  if ([view.filter, view.search, view.sort].some((given) => given !== undefined))
    throw new Refusal(400, "baseline: It cannot be combined with filter, search or sort.");
  found(await db.from("run_configs").select("id").eq("id", baseline).maybeSingle(), "Baseline");
  const pair = { p_config: view.config_id, p_baseline: baseline };
  return changedRowsTable(
    run.columns,
    unwrap(await db.rpc("find_changed_rows", { ...pair, p_better: view.changed === "better" })),
    async (changes) => unwrap(await db.rpc("describe_changed_rows", { ...pair, p_changes: asJson(changes) })),
  );
}

export function addRunExportRoute(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/evaluation-sessions/{id}/export",
      tags: ["Evaluation results"],
      summary: "Export a session's results, or its rows that changed against a baseline",
      request: { params: idParams, query: viewQuery },
      responses: { 200: tableFileResponse },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const view = context.req.valid("query");
      const run = await readStoredRun(db, context.req.valid("param").id);
      if (view.config_id && !run.run_configs.some(({ id }) => id === view.config_id))
        throw new Refusal(404, "Configuration not found");
      const table = await (view.baseline
        ? changedRows(db, run, view, view.baseline)
        : results(db, run, view));
      return answerTableFile(context, {
        ...table,
        name: run.name,
        format: view.format,
        readFile: view.files ? (hash) => readFile(db, hash) : undefined,
      });
    },
  );
}
