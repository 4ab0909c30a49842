import type { App } from "@supabase/lite";
import { Hono } from "hono";
import { passwordProblem } from "../../functions/_shared/domain/accounts/password.ts";
import type { Database } from "../database/database.ts";
import { received } from "../database/received.ts";
import { withAppMetadata } from "../database/token-claims.ts";
import type { DatabaseConfig } from "../process/messages.ts";
import { createAdminApi } from "./admin-api.ts";
import { authError } from "./auth-error.ts";
import { fieldsOf } from "./fields-of.ts";
import { PostOffice } from "./post-office.ts";

const FIND_UNCONFIRMED = "select 1 from auth.users where email = $1 and confirmed_at is null";
const END_ACCEPTED_INVITATIONS = `update auth.users set confirmation_token = null
  where confirmed_at is not null and invited_at is not null and confirmation_token is not null`;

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

  // Lite counts a password's characters, and only at sign-up. The hash then ignores the rest.
  app.on(["POST", "PUT"], ["/signup", "/user"], async (c, next) => {
    const { password } = await fieldsOf(c.req.raw);
    const problem = typeof password === "string" && passwordProblem(password);
    return problem ? authError(400, "validation_failed", problem) : next();
  });

  // Hosted Auth ends the account's other sessions when its password changes.
  app.put("/user", async (c, next) => {
    const { password } = await fieldsOf(c.req.raw);
    await next();
    if (typeof password !== "string" || !c.res.ok) return;
    const headers = {
      apikey: c.req.header("apikey") ?? "",
      authorization: c.req.header("authorization") ?? "",
    };
    await forward(new URL("/auth/v1/logout?scope=others", c.req.url).href, { method: "POST", headers });
  });

  // Lite keeps an invitation alive when its guest has come in another way, such as by "Forgot password?".
  app.use("/verify", async (_c, next) => {
    await database.exclusive(() => database.query(END_ACCEPTED_INVITATIONS));
    await next();
  });

  // With confirmation off, Lite hands an invited or unconfirmed account to whoever signs up with its address.
  app.post("/signup", async (c, next) => {
    const { email } = await fieldsOf(c.req.raw);
    if (config.signIn.confirmEmail || typeof email !== "string") return next();
    const waiting = await database.exclusive(() => database.query(FIND_UNCONFIRMED, [email.toLowerCase()]));
    if (waiting.length === 0) return next();
    const message = 'This address already has an account. Use the link in its mail, or "Forgot password?".';
    return authError(422, "user_already_exists", message);
  });

  // An invitation's token is kept where a sign-up's is, and Lite knows only that type.
  app.post("/verify", async (c, next) => {
    const fields = await fieldsOf(c.req.raw);
    if (fields.type !== "invite") return next();
    const body = JSON.stringify({ ...fields, type: "signup" });
    return forward(c.req.url, { ...(await received(c.req.raw)), body });
  });

  app.all("*", async (c) => forward(c.req.url, await received(c.req.raw)));
  return app;
}
