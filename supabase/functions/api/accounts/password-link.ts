import { z } from "zod";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { body, json, route } from "../../_shared/http/route.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import type { Api } from "../caller.ts";

const linkSchema = z.object({
  token: z.string().min(1).max(255),
  type: z.enum(["recovery", "invite"]).default("recovery"),
});

export function addPasswordLinkRoute(api: Api, { service }: Runtime): void {
  api.openapi(
    route({
      method: "post",
      path: "/password-link",
      tags: ["Account"],
      summary: "Say whose reset or invitation link this is, without spending it",
      security: [],
      request: { body: body(linkSchema) },
      responses: { 200: json(z.object({ email: z.string().nullable() }), "Null for a dead link") },
    }),
    async (context) => {
      const { token, type } = context.req.valid("json");
      const link = { p_token: token, p_is_invitation: type === "invite" };
      context.header("Cache-Control", "no-store");
      return context.json({ email: unwrap(await service.rpc("password_link_email", link)) }, 200);
    },
  );
}
