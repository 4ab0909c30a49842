import { z } from "zod";
import { found, unwrap } from "../../_shared/db/unwrap.ts";
import { runSummarySchema } from "../../_shared/domain/runs/run-summary.ts";
import { sliceSchema, slicesOf, sliceSumsSchema } from "../../_shared/domain/stats/slices.ts";
import { idParams, json, route } from "../../_shared/http/route.ts";
import type { Api } from "../caller.ts";

const query = z.object({
  by: z.string().min(1).optional().describe("A column. Without it, each that has 2 to 20 short values"),
  baseline: z.guid().optional().describe("Past 8 configurations, the one that each other is compared with"),
});

export function addSliceRoute(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/evaluation-sessions/{id}/slices",
      tags: ["Evaluation sessions"],
      summary: "Scores and differences for the 100 most frequent values of a column",
      request: { params: idParams, query },
      responses: { 200: json(z.array(sliceSchema)) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const p_run = context.req.valid("param").id;
      const { by, baseline } = context.req.valid("query");
      const summary = runSummarySchema.parse(found(await db.rpc("run_summary", { p_run }), "Session"));
      const sums = unwrap(await db.rpc("slice_sums", { p_run, p_column: by, p_baseline: baseline }));
      return context.json(slicesOf(sliceSumsSchema.parse(sums), summary), 200);
    },
  );
}
