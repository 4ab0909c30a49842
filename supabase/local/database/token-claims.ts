import { decodeJwt, SignJWT } from "jose";
import type { Database } from "./database.ts";

/** Lite's access tokens lack `app_metadata`, where the role is. Signs again any token in an auth answer. */
export async function withAppMetadata(
  response: Response,
  database: Database,
  secret: string,
): Promise<Response> {
  const headers = new Headers(response.headers);
  const init = { status: response.status, headers };

  const [target = "", fragment] = headers.get("Location")?.split(/#(.*)/) ?? [];
  const fields = new URLSearchParams(fragment);
  const linkToken = fields.get("access_token");
  if (linkToken) {
    fields.set("access_token", await signAgain(linkToken, database, secret));
    headers.set("Location", `${target}#${fields}`);
    headers.delete("Content-Length");
    return new Response(null, init);
  }

  if (response.status !== 200 || !headers.get("Content-Type")?.includes("json")) return response;
  const body = (await response
    .clone()
    .json()
    .catch(() => null)) as { access_token?: string } | null;
  if (!body?.access_token) return response;
  headers.delete("Content-Length");
  return Response.json({ ...body, access_token: await signAgain(body.access_token, database, secret) }, init);
}

async function signAgain(token: string, database: Database, secret: string): Promise<string> {
  const claims = decodeJwt(token);
  const [user] = await database.query("select raw_app_meta_data from auth.users where id = $1", [claims.sub]);
  return new SignJWT({ ...claims, app_metadata: user?.raw_app_meta_data ?? {} })
    .setProtectedHeader({ alg: "HS256", typ: "JWT" })
    .sign(new TextEncoder().encode(secret));
}
