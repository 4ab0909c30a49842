import type { OpenAPIHono } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { userClient } from "../_shared/db/client.ts";
import { SESSION_EXPIRED, unwrap } from "../_shared/db/unwrap.ts";
import { bearerToken } from "../_shared/http/bearer.ts";
import { Refusal } from "../_shared/refusal.ts";
import type { Runtime } from "../_shared/runtime.ts";

export type Admin = OpenAPIHono;

/** The Data API verifies the JWT, and the database then looks for the role in it and on the account. */
export function onlyAdmins({ settings }: Runtime): MiddlewareHandler {
  return async (context, next) => {
    const token = bearerToken(context);
    if (token.split(".").length !== 3) {
      throw new Refusal(401, "Admin paths take only the JWT of a signed-in administrator.");
    }
    const { method, url } = context.req;
    // Reading the dashboard is left out of the log that it shows.
    const action = method === "GET" ? {} : { p_action: `${method} ${new URL(url).pathname}` };
    const isAdmin = unwrap<boolean | null>(await userClient(settings, token).rpc("check_admin", action));
    if (isAdmin === null) throw new Refusal(401, SESSION_EXPIRED);
    if (!isAdmin) throw new Refusal(403, "Only an administrator can do this.");
    await next();
  };
}
