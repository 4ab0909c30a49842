import type { App } from "@supabase/lite";
import { Hono, type HonoRequest } from "hono";
import type { Database } from "../database/database.ts";
import { received } from "../database/received.ts";
import { withAppMetadata } from "../database/token-claims.ts";
import type { DatabaseConfig } from "../process/messages.ts";
import { createAdminApi } from "./admin-api.ts";
import { authError } from "./auth-error.ts";
import { PostOffice } from "./post-office.ts";

const FIND_UNCONFIRMED = "select 1 from auth.users where email = $1 and confirmed_at is null";

/** Lite's auth server, and what it lacks. */
export function createAuthApi(lite: App, database: Database, config: DatabaseConfig): Hono {
  const postOffice = new PostOffice(config);
  lite._mailer = postOffice.mailer;

  function forward(url: string, init: RequestInit): Promise<Response> {
    return postOffice.sendingAfter(() =>
      database.exclusive(async () =>
        withAppMetadata(await lite.fetch(new Request(url, init)), database, config.secrets.jwtSecret),
      ),
    );
  }

  const app = new Hono();
  app.route("/", createAdminApi(database, postOffice, config.secrets.secretKey));

  // With confirmation off, Lite hands an invited or unconfirmed account to whoever signs up with its address.
  app.post("/signup", async (c, next) => {
    const { email } = await fieldsOf(c.req);
    if (config.signIn.confirmEmail || typeof email !== "string") return next();
    const waiting = await database.exclusive(() => database.query(FIND_UNCONFIRMED, [email.toLowerCase()]));
    if (waiting.length === 0) return next();
    const message = 'This address already has an account. Use the link in its mail, or "Forgot password?".';
    return authError(422, "user_already_exists", message);
  });

  // An invitation's token is kept where a sign-up's is, and Lite knows only that type.
  app.post("/verify", async (c, next) => {
    const fields = await fieldsOf(c.req);
    if (fields.type !== "invite") return next();
    const body = JSON.stringify({ ...fields, type: "signup" });
    return forward(c.req.url, { ...(await received(c.req.raw)), body });
  });

  app.all("*", async (c) => forward(c.req.url, await received(c.req.raw)));
  return app;
}

/** Leaves the body unread, and a malformed one for Lite to refuse. */
async function fieldsOf(request: HonoRequest): Promise<Record<string, unknown>> {
  const body: unknown = await request.raw
    .clone()
    .json()
    .catch(() => null);
  return typeof body === "object" ? { ...body } : {};
}
