import { z } from "zod";
import { asJson } from "../../_shared/db/json.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { catalogueEntrySchema } from "../../_shared/contract/accounts/admin.ts";
import { REASONING_EFFORTS } from "../../_shared/domain/prompts/prompt.ts";
import { answerPage, pageArguments, readPage } from "../../_shared/http/paging.ts";
import { body, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import type { Admin } from "../guard.ts";
import { confirmation, queryText, searchQuery } from "../schemas.ts";

// A model's id may hold slashes, so it is never part of a path.
const path = "/models";

export function addModelRoutes(admin: Admin, { service }: Runtime): void {
  admin.openapi(
    route({
      method: "get",
      path,
      request: { query: searchQuery },
      responses: { 200: json(catalogueEntrySchema.array()) },
    }),
    async (context) => {
      const query = context.req.valid("query");
      const page = await service.rpc("admin_models", { p_search: query.search, ...pageArguments(query) });
      return answerPage(context, query, readPage(catalogueEntrySchema, unwrap(page)));
    },
  );

  for (const method of ["post", "put"] as const) {
    admin.openapi(
      route({
        method,
        path,
        request: { body: body(catalogueEntrySchema) },
        responses: { 200: json(catalogueEntrySchema) },
      }),
      async (context) => {
        const given = context.req.valid("json");
        // The catalogue keeps efforts from least to most.
        const efforts = REASONING_EFFORTS.filter((effort) => given.reasoning_efforts.includes(effort));
        const entry = { ...given, reasoning_efforts: efforts };
        unwrap(
          await service.rpc("admin_save_model", { p_model: asJson(entry), p_replace: method === "put" }),
        );
        return context.json(entry, 200);
      },
    );
  }

  admin.openapi(
    route({
      method: "delete",
      path,
      request: { query: z.object({ provider: queryText, id: queryText }) },
      responses: confirmation,
    }),
    async (context) => {
      const { provider, id } = context.req.valid("query");
      unwrap(await service.rpc("admin_delete_model", { p_provider: provider, p_id: id }));
      return context.json({ message: "Model removed." }, 200);
    },
  );
}
