import { randomBytes } from "node:crypto";
import { Hono } from "hono";
import { z } from "zod";
import { isSameSecret } from "../../functions/_shared/crypto.ts";
import type { Database, Row } from "../database/database.ts";
import { authError } from "./auth-error.ts";
import type { PostOffice } from "./post-office.ts";

const inviteSchema = z.object({
  email: z
    .string()
    .max(255)
    .regex(/^[^\s@\p{Cc}]+@[^\s@\p{Cc}]+\.[^\s@\p{Cc}]+$/u)
    .toLowerCase(),
});

const USER_COLUMNS = `id, aud, role, email, email_confirmed_at, invited_at, created_at, updated_at,
  raw_app_meta_data as app_metadata, raw_user_meta_data as user_metadata`;

const FIND_CONFIRMED = "select 1 from auth.users where email = $1 and confirmed_at is not null";

// A password that an unconfirmed sign-up left behind may be a stranger's, so it goes.
const SAVE_INVITATION = `
  with invited as (
    insert into auth.users as known (id, aud, role, email, raw_app_meta_data, invited_at, confirmation_sent_at, confirmation_token)
    values (gen_random_uuid(), 'authenticated', 'authenticated', $1, '{"provider": "email", "providers": ["email"]}', now(), now(), $2)
    on conflict (email) where not is_sso_user do update
    set invited_at = now(), confirmation_sent_at = now(), confirmation_token = $2, encrypted_password = null
    where known.confirmed_at is null
    returning ${USER_COLUMNS}
  ), identity as (
    insert into auth.identities (id, user_id, provider, provider_id, identity_data)
    select gen_random_uuid(), id, 'email', id::text, jsonb_build_object('sub', id, 'email', email) from invited
    on conflict do nothing
  )
  select * from invited`;

function emailExists(): Response {
  return authError(422, "email_exists", "A user with this email address has already been registered");
}

/** Lite has no `auth.admin`. These are the two calls that we use: `inviteUserByEmail` and `deleteUser`. */
export function createAdminApi(database: Database, postOffice: PostOffice, secretKey: string): Hono {
  const query = (text: string, parameters: unknown[]): Promise<Row[]> =>
    database.exclusive(() => database.query(text, parameters));
  const app = new Hono();

  app.on(["GET", "POST", "DELETE"], ["/invite", "/admin/*"], async (c, next) =>
    isSameSecret(c.req.header("apikey") ?? "", secretKey)
      ? next()
      : authError(403, "not_admin", "User not allowed"),
  );

  app.post("/invite", async (c) => {
    const email = inviteSchema.safeParse(await c.req.json().catch(() => null)).data?.email;
    if (!email)
      return authError(400, "validation_failed", "Unable to validate email address: invalid format");
    if ((await query(FIND_CONFIRMED, [email])).length > 0) return emailExists();

    // The mail goes first, so that a failure leaves no account and keeps an earlier link alive.
    const token = randomBytes(32).toString("hex");
    const failure = await postOffice.send({ template: "invite", to: email, values: { TokenHash: token } });
    if (failure) return failure;
    const [user] = await query(SAVE_INVITATION, [email, token]);
    return user ? Response.json(user) : emailExists();
  });

  async function answerWithUser(statement: string, id: string): Promise<Response> {
    const [user] = z.guid().safeParse(id).success ? await query(statement, [id]) : [];
    return user ? Response.json(user) : authError(404, "user_not_found", "User not found");
  }

  // supabase-js reads a user before it deletes one.
  app.get("/admin/users/:id", (c) =>
    answerWithUser(`select ${USER_COLUMNS} from auth.users where id = $1`, c.req.param("id")),
  );
  app.delete("/admin/users/:id", (c) =>
    answerWithUser("delete from auth.users where id = $1 returning id", c.req.param("id")),
  );

  return app;
}
