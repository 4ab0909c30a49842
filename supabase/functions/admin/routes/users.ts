import type { AuthError } from "@supabase/supabase-js";
import { z } from "zod";
import { unwrap } from "../../_shared/db/unwrap.ts";
import { accountTermsSchema } from "../../_shared/contract/accounts/admin.ts";
import { body, idParams, route } from "../../_shared/http/route.ts";
import { Refusal } from "../../_shared/refusal.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import type { Admin } from "../guard.ts";
import { confirmation } from "../schemas.ts";

const address = z.string().trim().toLowerCase().min(1).max(320);
const newAddress = address.regex(/^[^\s@]+@[^\s@]+\.[^\s@]+$/, "Please enter a valid email address.");

function refusalFor({ code, status = 502, message }: AuthError): Refusal {
  if (code === "email_exists") return new Refusal(409, "A user with this address already exists.");
  if (status === 429) return new Refusal(429, message);
  // Auth's own 401 or 403 is about our key, and must not end the admin's session.
  return new Refusal(status === 400 || status === 422 ? 400 : 502, message);
}

export function addUserRoutes(admin: Admin, { service, settings }: Runtime): void {
  admin.openapi(
    route({
      method: "post",
      path: "/invite",
      request: { body: body(z.object({ email: newAddress })) },
      responses: confirmation,
    }),
    async (context) => {
      const site = settings.ASSAY_PUBLIC_URL;
      const options = site ? { redirectTo: `${site.replace(/\/$/, "")}/reset-password` } : {};
      const { error } = await service.auth.admin.inviteUserByEmail(context.req.valid("json").email, options);
      if (error) throw refusalFor(error);
      return context.json({ message: "Invitation sent successfully!" }, 200);
    },
  );

  admin.openapi(
    route({
      method: "post",
      path: "/delete-user",
      request: { body: body(z.object({ email: address })) },
      responses: confirmation,
    }),
    async (context) => {
      const { email } = context.req.valid("json");
      const userId = unwrap(await service.rpc("admin_prepare_deletion", { p_email: email }));
      const { error } = await service.auth.admin.deleteUser(userId);
      if (error) throw refusalFor(error);
      return context.json({ message: "User deleted successfully!" }, 200);
    },
  );

  admin.openapi(
    route({
      method: "put",
      path: "/users/{id}/limits",
      request: { params: idParams, body: body(accountTermsSchema) },
      responses: confirmation,
    }),
    async (context) => {
      const terms = context.req.valid("json");
      unwrap(
        await service.rpc("admin_set_account", {
          p_user: context.req.valid("param").id,
          p_plan: terms.package,
          ...(terms.limit_override !== null && { p_limit_override: terms.limit_override }),
        }),
      );
      return context.json({ message: "Limits saved." }, 200);
    },
  );
}
