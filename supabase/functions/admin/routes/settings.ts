import { asJson } from "../../_shared/db/json.ts";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { platformSettingsSchema, settingsChangeSchema } from "../../_shared/contract/accounts/admin.ts";
import { body, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import type { Admin } from "../guard.ts";

const responses = { 200: json(platformSettingsSchema) };

export function addSettingsRoutes(admin: Admin, { service }: Runtime): void {
  admin.openapi(route({ method: "get", path: "/settings", responses }), async (context) =>
    context.json(platformSettingsSchema.parse(unwrap(await service.rpc("admin_settings"))), 200),
  );

  admin.openapi(
    route({ method: "put", path: "/settings", request: { body: body(settingsChangeSchema) }, responses }),
    async (context) => {
      const saved = await service.rpc("admin_change_settings", {
        p_changes: asJson(context.req.valid("json")),
      });
      return context.json(platformSettingsSchema.parse(unwrap(saved)), 200);
    },
  );
}
