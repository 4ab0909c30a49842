import type { Context, MiddlewareHandler } from "hono";
import { bearerToken } from "../../_shared/http/bearer.ts";
import type { Runtime } from "../../_shared/runtime.ts";
import { admitToken, TOKEN_SHAPE, tokenArguments } from "../../_shared/services/accounts/tokens.ts";
import type { CallerArguments } from "../../_shared/services/serving/call-ledger.ts";
import { actionOf, identify } from "../caller.ts";

// For the routes that a token with the scope "run" may use. They go before the API's own check of the caller.

/** No token is a 401 before the body is looked at, as on every other route. */
export const needsToken: MiddlewareHandler = async (context, next) => {
  bearerToken(context);
  await next();
};

/** A token is admitted by the request that reads the prompt. */
export async function callerArguments(runtime: Runtime, context: Context): Promise<CallerArguments> {
  const token = bearerToken(context);
  return TOKEN_SHAPE.test(token)
    ? tokenArguments(runtime.settings, token, actionOf(context))
    : { p_user: (await identify(runtime, context)).userId };
}

/** The user, and the one workspace that their token reaches. */
export async function runCaller(
  runtime: Runtime,
  context: Context,
): Promise<{ p_user: string; p_reach?: string }> {
  const token = bearerToken(context);
  if (!TOKEN_SHAPE.test(token)) return { p_user: (await identify(runtime, context)).userId };
  const { user_id, workspace_id } = await admitToken(runtime, token, actionOf(context), "run");
  return { p_user: user_id, p_reach: workspace_id };
}
