import { z } from "zod";
import { sessionSummarySchema } from "../../_shared/contract/runs/session-summary.ts";
import { idParams, json, route } from "../../_shared/http/route.ts";
import { summarizeRun } from "../../_shared/services/runs/summarize-run.ts";
import type { Api } from "../caller.ts";

const query = z.object({
  baseline: z
    .guid()
    .toLowerCase()
    .optional()
    .describe("A configuration of this session or of an earlier one; the session's own baseline when absent"),
  margin: z.coerce
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe(
      "How much worse than the baseline still counts as no worse, from 0 to 1; the session's own, or 0.05, when absent",
    ),
});

export function addRunSummaryRoute(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/evaluation-sessions/{id}/summary",
      tags: ["Evaluation sessions"],
      summary: "Read a session's verdict: means with intervals, paired comparisons and the winner",
      request: { params: idParams, query },
      responses: { 200: json(sessionSummarySchema, "The verdict") },
    }),
    async (context) => {
      const { id } = context.req.valid("param");
      return context.json(await summarizeRun(context.var.caller.db, id, context.req.valid("query")), 200);
    },
  );
}
