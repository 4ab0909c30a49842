import { z } from "zod";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { ROW_FILTERS, ROW_SORTS, runRowSchema } from "../../_shared/domain/runs/run-rows.ts";
import { answerPage, pageArguments, pageQuery, readPage } from "../../_shared/http/paging.ts";
import { idParams, json, route } from "../../_shared/http/route.ts";
import type { Api } from "../caller.ts";

const query = pageQuery.extend({
  limit: z.coerce.number().int().min(1).max(100).default(100),
  config_id: z.guid().optional().describe("Only this configuration's results"),
  filter: z.enum(ROW_FILTERS).optional(),
  sort: z.enum(ROW_SORTS).optional(),
});

export function addRowPageRoute(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/evaluation-sessions/{id}/rows",
      tags: ["Evaluation results"],
      summary: "List a session's samples with their results, such as the worst first",
      request: { params: idParams, query },
      responses: { 200: json(z.array(runRowSchema)) },
    }),
    async (context) => {
      const view = context.req.valid("query");
      const answer = await context.var.caller.db.rpc("run_results", {
        ...pageArguments(view),
        p_run: context.req.valid("param").id,
        p_config: view.config_id,
        p_filter: view.filter,
        p_sort: view.sort,
      });
      return answerPage(context, view, readPage(runRowSchema, unwrap(answer)));
    },
  );
}
