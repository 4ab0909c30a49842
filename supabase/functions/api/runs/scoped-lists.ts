import type { z } from "zod";
import type { Db } from "../../_shared/db/client.ts";
import { answerPage, type Page, pageQuery, type PageQuery } from "../../_shared/http/paging.ts";
import { idParams, json, route } from "../../_shared/http/route.ts";
import type { Api } from "../caller.ts";

interface Lists<Scope> {
  path: string;
  tags: string[];
  noun: string;
  schema: z.ZodArray<z.ZodObject>;
  /** For each `by-NAME/{id}` route, the key under which `list` takes that id. */
  scopes: Record<string, keyof Scope>;
  list: (db: Db, page: PageQuery, scope: Partial<Scope>) => Promise<Page<Record<string, unknown>>>;
}

/** A paged list of everything that the caller has, and one of what belongs to each kind of parent. */
export function addScopedLists<Scope>(
  api: Api,
  { path, tags, noun, schema, scopes, list }: Lists<Scope>,
): void {
  const common = { method: "get" as const, tags, responses: { 200: json(schema) } };
  api.openapi(
    route({ ...common, path, summary: `List all ${noun}`, request: { query: pageQuery } }),
    async (context) => {
      const page = context.req.valid("query");
      return answerPage(context, page, await list(context.var.caller.db, page, {}));
    },
  );

  for (const [parent, key] of Object.entries(scopes)) {
    api.openapi(
      route({
        ...common,
        path: `${path}/by-${parent}/{id}`,
        summary: `List a ${parent}'s ${noun}`,
        request: { params: idParams, query: pageQuery },
      }),
      async (context) => {
        const page = context.req.valid("query");
        const scope = { [key]: context.req.valid("param").id } as Partial<Scope>;
        return answerPage(context, page, await list(context.var.caller.db, page, scope));
      },
    );
  }
}
