import { z } from "zod";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { fieldAccuracies, fieldAccuracySchema } from "../../_shared/domain/evaluators/extraction.ts";
import { idParams, json, route } from "../../_shared/http/route.ts";
import { activeEvaluators, inOrder, readStoredRun } from "../../_shared/services/runs/read-run.ts";
import type { Api } from "../caller.ts";

const reportSchema = z.object({
  config_id: z.guid(),
  evaluator: z.string(),
  fields: z.array(fieldAccuracySchema),
});

export function addFieldReportRoute(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/evaluation-sessions/{id}/fields",
      tags: ["Evaluation sessions"],
      summary: "Each field's accuracy, for each configuration and json_fields KPI",
      request: { params: idParams },
      responses: { 200: json(z.array(reportSchema)) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const run = await readStoredRun(db, context.req.valid("param").id);
      const reports = [];
      for (const { id: p_config } of inOrder(run.run_configs)) {
        for (const { id: p_evaluator, name } of activeEvaluators(run).filter(
          ({ type }) => type === "json_fields",
        )) {
          const sums = unwrap(await db.rpc("field_sums", { p_config, p_evaluator }));
          reports.push({ config_id: p_config, evaluator: name, fields: fieldAccuracies(sums) });
        }
      }
      return context.json(reports, 200);
    },
  );
}
