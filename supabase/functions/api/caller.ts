import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import { type Db, userClient } from "../_shared/db/client.ts";
import { SESSION_EXPIRED, unwrap } from "../_shared/db/unwrap.ts";
import { bearerToken } from "../_shared/http/bearer.ts";
import { Refusal } from "../_shared/refusal.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { type Catalogue, loadCatalogue } from "../_shared/services/models/catalogue.ts";
import { admitToken, ownerJwt, TOKEN_SHAPE } from "../_shared/services/accounts/tokens.ts";

export interface Caller {
  userId: string;
  /** False when the caller holds an API token. */
  isSignedIn: boolean;
  /** Queries as the caller, so the database decides what they may do. */
  db: Db;
  catalogue(): Promise<Catalogue>;
}

export interface ApiEnv {
  Variables: { caller: Caller };
}
export type Api = OpenAPIHono<ApiEnv>;

const JWT_SHAPE = /^[\w-]+\.[\w-]+\.[\w-]+$/;

/** A request as the activity log holds it, such as "POST /tasks". */
export function actionOf({ req }: Context): string {
  return `${req.method} ${new URL(req.url).pathname.replace(/^\/api/, "")}`;
}

/** Either way, it takes one database request. */
export async function identify(runtime: Runtime, context: Context): Promise<Omit<Caller, "catalogue">> {
  const { settings } = runtime;
  const token = bearerToken(context);
  const action = actionOf(context);
  if (TOKEN_SHAPE.test(token)) {
    const identity = await admitToken(runtime, token, action);
    return {
      userId: identity.user_id,
      isSignedIn: false,
      db: userClient(settings, await ownerJwt(settings, identity)),
    };
  }
  if (!JWT_SHAPE.test(token)) throw new Refusal(401, "The token is not valid.");
  const db = userClient(settings, token);
  // The browser reads and polls all the time, which says nothing of what its user did.
  const userId = unwrap(
    await db.rpc("current_account", context.req.method === "GET" ? {} : { p_path: action }),
  );
  if (!userId) throw new Refusal(401, SESSION_EXPIRED);
  return { userId, isSignedIn: true, db };
}

export function identifyCaller(runtime: Runtime): MiddlewareHandler<ApiEnv> {
  return async (context, next) => {
    const identity = await identify(runtime, context);
    const catalogue = (): Promise<Catalogue> => loadCatalogue(runtime, identity.db, identity.userId);
    context.set("caller", { ...identity, catalogue });
    await next();
  };
}

/** For secrets: a leaked token or an old JWT must not be able to make more, or to move a key. No cache may keep the answer. */
export const onlySignedIn: MiddlewareHandler<ApiEnv> = async (context, next) => {
  if (!context.var.caller.isSignedIn) {
    throw new Refusal(403, "A token cannot manage tokens or provider keys. Sign in to do that.");
  }
  unwrap(await context.var.caller.db.rpc("require_sign_in"));
  context.header("Cache-Control", "no-store");
  await next();
};
