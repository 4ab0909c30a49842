import { z } from "zod";
import { sessionSchema } from "../../_shared/contract/runs/session.ts";
import { answerPage, pageQuery, slicePage } from "../../_shared/http/paging.ts";
import { idParams, json, route } from "../../_shared/http/route.ts";
import { inOrder, readSession, readStoredRun } from "../../_shared/services/runs/read-run.ts";
import type { Api } from "../caller.ts";

const tags = ["Evaluation sessions"];
const LIST = { method: "get" as const, tags, request: { params: idParams, query: pageQuery } };

const configSchema = z.object({
  id: z.string(),
  session_id: z.string(),
  prompt_id: z.string(),
  label: z.string(),
  provider: z.string(),
  model: z.string(),
  /** Null when the model takes none. */
  temperature: z.number().nullable(),
});

export function addRunConfigRoutes(api: Api): void {
  api.openapi(
    route({
      ...LIST,
      path: "/evaluation-prompts/session/{id}",
      summary: "List a session's prompts",
      responses: { 200: json(sessionSchema.shape.prompts) },
    }),
    async (context) => {
      const { prompts } = await readSession(context.var.caller.db, context.req.valid("param").id);
      const page = context.req.valid("query");
      return answerPage(context, page, slicePage(prompts, page));
    },
  );

  api.openapi(
    route({
      ...LIST,
      path: "/evaluation-configs/by-session/{id}",
      summary: "List a session's configurations",
      responses: { 200: json(z.array(configSchema)) },
    }),
    async (context) => {
      const run = await readStoredRun(context.var.caller.db, context.req.valid("param").id);
      const configs = inOrder(run.run_configs).map((config) =>
        configSchema.parse({ ...config, session_id: run.id }),
      );
      const page = context.req.valid("query");
      return answerPage(context, page, slicePage(configs, page));
    },
  );
}
