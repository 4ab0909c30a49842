import { randomBytes } from "node:crypto";
import { SignJWT } from "jose";
import type { Control } from "../control.ts";

/** The one account of an embedded stack. It has no password: whoever can read the data folder is this user. */
const ID = "00000000-0000-4000-8000-00000000a55a";

const CREATE = `
  insert into auth.users (id, aud, role, email, email_confirmed_at, raw_app_meta_data, raw_user_meta_data, created_at, updated_at)
  select '${ID}'::uuid, 'authenticated', 'authenticated', 'local@assay.invalid', now(), '{"provider": "email", "role": "admin"}', '{"name": "You"}', now(), now()
  where not exists (select from auth.users where id = '${ID}'::uuid)`;

// A run whose command was killed would otherwise go on spending under the next one.
const SETTLE_IN = `
  with owner as (update public.accounts set owns_platform_key = true where user_id = '${ID}' and not owns_platform_key)
  select private.pause_run(id, 'no_runner', format('The command that ran this session has ended. To go on: assay eval %s --resume %s',
    coalesce(source ->> 'file', 'FILE'), id))
  from public.runs where status = 'in_progress' and started_by = '${ID}'`;

const ISSUE_LINK = `
  update auth.users set recovery_token = $2, recovery_sent_at = now() where id = $1
  returning (select task_id from public.runs where created_by = $1 order by created_at desc limit 1) as task`;

export const SET_UP_ACCOUNT = [CREATE, SETTLE_IN];

/** It outlasts the longest run. */
export function accountToken(jwtSecret: string): Promise<string> {
  return new SignJWT({ role: "authenticated" })
    .setProtectedHeader({ alg: "HS256", typ: "JWT" })
    .setSubject(ID)
    .setAudience("authenticated")
    .setIssuedAt()
    .setExpirationTime("8d")
    .sign(Buffer.from(jwtSecret));
}

/** Auth's own sign-in link, to the task that ran last. */
export async function signInLink(control: Control, url: string): Promise<string> {
  const token = randomBytes(28).toString("hex");
  const [issued] = (await control("sql", { text: ISSUE_LINK, parameters: [ID, token] })) as Array<{
    task: string | null;
  }>;
  const redirect_to = `${url}/tasks${issued?.task ? `/${issued.task}` : ""}`;
  return `${url}/auth/v1/verify?${new URLSearchParams({ token, type: "magiclink", redirect_to }).toString()}`;
}
