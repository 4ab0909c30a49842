import type { Context } from "hono";
import { Refusal } from "../refusal.ts";

export function bearerToken(context: Context): string {
  const token = /^Bearer +(\S+)$/i.exec(context.req.header("authorization") ?? "")?.[1];
  if (!token) throw new Refusal(401, "Send your token in the header Authorization: Bearer.");
  return token;
}
