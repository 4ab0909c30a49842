import { z } from "zod";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import type { Api } from "../caller.ts";

export function addSignUpRoute(api: Api, { service }: Runtime): void {
  api.openapi(
    route({
      method: "get",
      path: "/sign-up",
      tags: ["Account"],
      summary: "Say whether sign-up needs an invitation",
      security: [],
      responses: { 200: json(z.object({ invite_only: z.boolean() })) },
    }),
    async (context) => context.json({ invite_only: unwrap(await service.rpc("is_invite_only")) }, 200),
  );
}
