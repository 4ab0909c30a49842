import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import { WORKSPACE_HEADER } from "../_shared/contract/workspaces/header.ts";
import { type Db, listClient, userClient } from "../_shared/db/client.ts";
import { SESSION_EXPIRED, unwrap } from "../_shared/db/unwrap.ts";
import { bearerToken } from "../_shared/http/bearer.ts";
import { Refusal } from "../_shared/refusal.ts";
import type { Runtime } from "../_shared/runtime.ts";
import { type Catalogue, loadCatalogue } from "../_shared/services/models/catalogue.ts";
import { admitToken, ownerJwt, TOKEN_SHAPE } from "../_shared/services/accounts/tokens.ts";
import type { Spender } from "../_shared/services/calls/spender.ts";
import { currentPlace, placeOf } from "../_shared/services/workspaces/place.ts";

export interface Caller {
  userId: string;
  /** False when the caller holds an API token. */
  isSignedIn: boolean;
  /** Queries as the caller, so the database decides what they may do. */
  db: Db;
  /** For a list that names no parent: its tables hold only the request's workspace. */
  lists: () => Db;
  /** In the workspace of the object with this id: by default the first that the path names, or else in the request's. */
  spender: (objectId?: string | null) => Promise<Spender>;
  /** The models that the caller reaches there. */
  catalogue: (objectId?: string | null) => Promise<Catalogue>;
}

export interface ApiEnv {
  Variables: { caller: Caller };
}
export type Api = OpenAPIHono<ApiEnv>;

const ID = /[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;
const JWT_SHAPE = /^[\w-]+\.[\w-]+\.[\w-]+$/;

/** A request as the activity log holds it, such as "POST /tasks". */
export function actionOf({ req }: Context): string {
  return `${req.method} ${new URL(req.url).pathname.replace(/^\/api/, "")}`;
}

/** Either way, it takes one database request. */
export async function identify(
  runtime: Runtime,
  context: Context,
): Promise<Omit<Caller, "spender" | "catalogue">> {
  const { settings } = runtime;
  const token = bearerToken(context);
  const action = actionOf(context);
  const workspace = context.req.header(WORKSPACE_HEADER);
  const clientsOf = (jwt: string): Pick<Caller, "db" | "lists"> => ({
    db: userClient(settings, jwt, workspace),
    lists: () => listClient(settings, jwt, workspace),
  });
  if (TOKEN_SHAPE.test(token)) {
    const identity = await admitToken(runtime, token, action);
    return {
      userId: identity.user_id,
      isSignedIn: false,
      ...clientsOf(await ownerJwt(settings, identity)),
    };
  }
  if (!JWT_SHAPE.test(token)) throw new Refusal(401, "The token is not valid.");
  const { db, lists } = clientsOf(token);
  // The browser reads and polls all the time, which says nothing of what its user did.
  const userId = unwrap(
    await db.rpc("current_account", context.req.method === "GET" ? {} : { p_path: action }),
  );
  if (!userId) throw new Refusal(401, SESSION_EXPIRED);
  return { userId, isSignedIn: true, db, lists };
}

export function identifyCaller(runtime: Runtime): MiddlewareHandler<ApiEnv> {
  return async (context, next) => {
    const identity = await identify(runtime, context);
    const { db, userId } = identity;
    const spender: Caller["spender"] = async (objectId) => {
      const id = objectId ?? ID.exec(context.req.path)?.[0];
      // An object that is not there is for the route to refuse, by its name.
      const place = (id ? await placeOf(db, id) : null) ?? (await currentPlace(db));
      return { userId, workspaceId: place.workspace_id, taskId: place.task_id ?? undefined };
    };
    const catalogue: Caller["catalogue"] = async (objectId) =>
      loadCatalogue(runtime, db, await spender(objectId));
    context.set("caller", { ...identity, spender, catalogue });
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

/** For what a link's secret opens, so that revoking the link takes effect at once. */
export const neverCached: MiddlewareHandler = async (context, next) => {
  context.header("Cache-Control", "no-store");
  await next();
};
