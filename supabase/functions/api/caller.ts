import type { OpenAPIHono } from "@hono/zod-openapi";
import type { MiddlewareHandler } from "hono";
import { type Db, userClient } from "../_shared/db/client.ts";
import { SESSION_EXPIRED, unwrap } from "../_shared/db/unwrap.ts";
import { bearerToken } from "../_shared/http/bearer.ts";
import { Refusal } from "../_shared/refusal.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { type Catalogue, loadCatalogue } from "../_shared/services/catalogue.ts";

export interface Caller {
  userId: string;
  /** Queries as the caller, so the database decides what they may do. */
  db: Db;
  catalogue(): Promise<Catalogue>;
}

export interface ApiEnv {
  Variables: { caller: Caller };
}
export type Api = OpenAPIHono<ApiEnv>;

const JWT_SHAPE = /^[\w-]+\.[\w-]+\.[\w-]+$/;

export function identifyCaller(runtime: Runtime): MiddlewareHandler<ApiEnv> {
  return async (context, next) => {
    const token = bearerToken(context);
    if (!JWT_SHAPE.test(token)) throw new Refusal(401, "The token is not valid.");
    const db = userClient(runtime.settings, token);
    const userId = unwrap(await db.rpc("current_account"));
    if (!userId) throw new Refusal(401, SESSION_EXPIRED);
    const catalogue = (): Promise<Catalogue> =>
      loadCatalogue(db, runtime.platform, runtime.settings.ASSAY_DEFAULT_MODEL);
    context.set("caller", { userId, db, catalogue });
    await next();
  };
}
