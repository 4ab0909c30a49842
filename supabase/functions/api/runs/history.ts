import { z } from "zod";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { historyEntrySchema, readHistory } from "../../_shared/domain/runs/history.ts";
import { answerPage, pageArguments, pageQuery, readPage } from "../../_shared/http/paging.ts";
import { idParams, json, route } from "../../_shared/http/route.ts";
import type { Api } from "../caller.ts";

export function addTaskHistoryRoute(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/tasks/{id}/history",
      tags: ["Tasks"],
      summary: "List a task's completed sessions, newest first, each compared with the one before",
      request: { params: idParams, query: pageQuery },
      responses: { 200: json(z.array(historyEntrySchema)) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      const page = context.req.valid("query");
      const answer = await db.rpc("task_history", {
        p_task: context.req.valid("param").id,
        ...pageArguments(page),
      });
      const { total, items: ids } = readPage(z.string(), unwrap(answer));
      const items = await readHistory(
        ids,
        async (p_runs) => unwrap(await db.rpc("run_standings", { p_runs })),
        async (p_run) => unwrap(await db.rpc("compare_with_previous", { p_run })),
      );
      return answerPage(context, page, { total, items });
    },
  );
}
