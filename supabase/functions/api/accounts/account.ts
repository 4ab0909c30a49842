import type { Db } from "../../_shared/db/client.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import {
  type AccountSummary,
  accountSummarySchema,
  accountUsageSchema,
} from "../../_shared/contract/accounts/account.ts";
import { json, route } from "../../_shared/http/route.ts";
import type { Api } from "../caller.ts";

const tags = ["Account"];

async function readSummary(db: Db): Promise<AccountSummary> {
  return accountSummarySchema.parse(unwrap(await db.rpc("account_summary")));
}

export function addAccountRoutes(api: Api): void {
  api.openapi(
    route({
      method: "get",
      path: "/account/summary",
      tags,
      summary: "Read your package, your limit and this month's spend",
      responses: { 200: json(accountSummarySchema) },
    }),
    async (context) => context.json(await readSummary(context.var.caller.db), 200),
  );

  api.openapi(
    route({
      method: "get",
      path: "/account/usage",
      tags,
      summary: "Read this month's usage by day and by model",
      responses: { 200: json(accountUsageSchema) },
    }),
    async (context) =>
      context.json(accountUsageSchema.parse(unwrap(await context.var.caller.db.rpc("account_usage"))), 200),
  );

  api.openapi(
    route({
      method: "post",
      path: "/account/upgrade",
      tags,
      summary: "Ask an administrator for the next package",
      responses: { 200: json(accountSummarySchema) },
    }),
    async (context) => {
      const { db } = context.var.caller;
      unwrap(await db.rpc("request_upgrade"));
      return context.json(await readSummary(db), 200);
    },
  );
}
