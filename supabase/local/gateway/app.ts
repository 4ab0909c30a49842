import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { GatewayConfig, Upstreams } from "../process/messages.ts";
import { type ClientEnv, limitAuthAttempts } from "./auth-limit.ts";
import { forward } from "./forward.ts";
import { onlyFromThisMachine } from "./personal-mode.ts";
import { refuse } from "./refuse.ts";
import { createWebApp } from "./web-app.ts";

export type Gateway = Hono<ClientEnv>;

export function createGateway(config: GatewayConfig, { databaseUrl, functionsUrl }: Upstreams): Gateway {
  const app = new Hono<ClientEnv>();
  if (config.isPersonal) app.use(onlyFromThisMachine);

  app
    .get("/config.json", (c) => {
      const supabaseUrl = config.publicUrl ?? new URL(c.req.url).origin;
      return c.json({ supabaseUrl, publishableKey: config.publishableKey }, 200, {
        "Cache-Control": "no-store",
      });
    })
    .get("/health", (c) => forward(c.req.raw, `${functionsUrl}/api`))
    .all("/auth/v1/*", limitBody(1), limitAuthAttempts(config.authAttempts), (c) =>
      forward(c.req.raw, databaseUrl),
    )
    .all("/rest/v1/*", limitBody(64), (c) => forward(c.req.raw, databaseUrl))
    .all("/functions/v1/*", (c) => forward(c.req.raw, functionsUrl, "/functions/v1"))
    .route("/", createWebApp(config.webDir, config.publicUrl))
    .notFound(() => refuse(404, "There is nothing at this address."));
  return app;
}

/** The database process holds a whole body in memory. The functions have limits of their own. */
function limitBody(megabytes: number): ReturnType<typeof bodyLimit> {
  return bodyLimit({
    maxSize: megabytes * 1024 * 1024,
    onError: () => refuse(413, `The request is larger than ${megabytes} MB.`),
  });
}
