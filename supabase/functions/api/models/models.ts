import { modelSchema } from "../../_shared/domain/models/model.ts";
import { json, route } from "../../_shared/http/route.ts";
import type { Api } from "../caller.ts";

export function addModelRoutes(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/llm-models",
      tags: ["Models"],
      summary: "List the models that you can reach",
      responses: { 200: json(modelSchema.array()) },
    }),
    async (context) => context.json((await context.var.caller.catalogue()).models, 200),
  );
}
