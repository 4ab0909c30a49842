import { unwrap } from "../../_shared/db/unwrap.ts";
import {
  chartPointSchema,
  recentActionSchema,
  userStatsSchema,
} from "../../_shared/contract/accounts/admin.ts";
import { answerPage, pageArguments, pageQuery, readPage } from "../../_shared/http/paging.ts";
import { json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import type { Admin } from "../guard.ts";
import { searchQuery } from "../schemas.ts";

const CHARTS = [
  { path: "/activity_chart_data", counted: "actions" },
  { path: "/unique_users_chart_data", counted: "users" },
] as const;

export function addReportRoutes(admin: Admin, { service }: Runtime): void {
  for (const { path, counted } of CHARTS) {
    admin.openapi(
      route({ method: "get", path, responses: { 200: json(chartPointSchema.array()) } }),
      async (context) => {
        const days = unwrap(await service.rpc("admin_daily_activity"));
        const points = days.map((day) => ({ date: day.date, count: day[counted] }));
        return context.json(points, 200);
      },
    );
  }

  admin.openapi(
    route({
      method: "get",
      path: "/user_stats_table",
      request: { query: searchQuery },
      responses: { 200: json(userStatsSchema.array()) },
    }),
    async (context) => {
      const query = context.req.valid("query");
      const page = await service.rpc("admin_user_stats", { p_search: query.search, ...pageArguments(query) });
      return answerPage(context, query, readPage(userStatsSchema, unwrap(page)));
    },
  );

  admin.openapi(
    route({
      method: "get",
      path: "/api_call_logs",
      request: { query: pageQuery },
      responses: { 200: json(recentActionSchema.array()) },
    }),
    async (context) => {
      const query = context.req.valid("query");
      const page = await service.rpc("admin_recent_actions", pageArguments(query));
      return answerPage(context, query, readPage(recentActionSchema, unwrap(page)));
    },
  );
}
