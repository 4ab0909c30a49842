import { unwrap } from "../../_shared/db/unwrap.ts";
import { upgradeRequestSchema } from "../../_shared/contract/accounts/admin.ts";
import { answerPage, pageArguments, pageQuery, readPage } from "../../_shared/http/paging.ts";
import { idParams, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import type { Admin } from "../guard.ts";
import { confirmation } from "../schemas.ts";

const DECISIONS = [
  { action: "approve", approve: true, message: "Upgrade approved." },
  { action: "decline", approve: false, message: "Upgrade declined." },
];

export function addUpgradeRoutes(admin: Admin, { service }: Runtime): void {
  admin.openapi(
    route({
      method: "get",
      path: "/upgrade-requests",
      request: { query: pageQuery },
      responses: { 200: json(upgradeRequestSchema.array()) },
    }),
    async (context) => {
      const query = context.req.valid("query");
      const page = await service.rpc("admin_upgrade_requests", pageArguments(query));
      return answerPage(context, query, readPage(upgradeRequestSchema, unwrap(page)));
    },
  );

  for (const { action, approve, message } of DECISIONS) {
    admin.openapi(
      route({
        method: "post",
        path: `/upgrade-requests/{id}/${action}`,
        request: { params: idParams },
        responses: confirmation,
      }),
      async (context) => {
        const { id } = context.req.valid("param");
        unwrap(await service.rpc("admin_decide_upgrade", { p_request: id, p_approve: approve }));
        return context.json({ message }, 200);
      },
    );
  }
}
