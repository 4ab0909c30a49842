import { codeBatchSchema, codeExchangeSchema } from "../../_shared/contract/runs/code-jobs.ts";
import { asJson } from "../../_shared/db/json.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { body, idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { wakeWorker } from "../../_shared/services/runs/wake-worker.ts";
import type { Api } from "../caller.ts";

export function addCodeJobRoute(api: Api, runtime: Runtime): void {
  api.openapi(
    route({
      method: "post",
      path: "/evaluation-sessions/{id}/code-jobs",
      tags: ["Evaluation sessions"],
      summary: "Hand in what your own code gave, and take its next jobs",
      request: { params: idParams, body: body(codeExchangeSchema) },
      responses: { 200: json(codeBatchSchema, "The jobs that were taken") },
    }),
    async (context) => {
      const { runner, outcomes, held, take } = context.req.valid("json");
      const lease_seconds = runtime.settings.ASSAY_LEASE_SECONDS;
      const answer = await context.var.caller.db.rpc("code_batch", {
        p_run: context.req.valid("param").id,
        p_runner: runner,
        p_outcomes: asJson(outcomes),
        p_held: held,
        p_take: take,
        p_lease_seconds: lease_seconds,
      });
      const batch = codeBatchSchema.parse({ ...(unwrap(answer) as object), lease_seconds });
      // The worker fills the queue, and ends the run.
      if (outcomes.length > 0 && batch.jobs.length < take) wakeWorker(runtime);
      return context.json(batch, 200);
    },
  );
}
