import type { Context, Next } from "hono";
import { isLoopback } from "../process/loopback.ts";
import { refuse } from "./refuse.ts";

const PROXY_HEADERS = [
  "Forwarded",
  "Via",
  "X-Forwarded-For",
  "X-Forwarded-Host",
  "X-Forwarded-Proto",
  "X-Real-IP",
  "CF-Connecting-IP",
];

/** Personal mode trusts its users, so a tunnel or a rebound DNS name must not bring in strangers. */
export async function onlyFromThisMachine(c: Context, next: Next): Promise<Response | undefined> {
  const proxied = PROXY_HEADERS.some((name) => c.req.header(name) !== undefined);
  if (!proxied && isLoopback(new URL(c.req.url).hostname)) {
    await next();
    return undefined;
  }
  return refuse(
    403,
    `Assay is in personal mode, and this request ${proxied ? "came through a proxy" : "names another host"}. ` +
      "To serve other people, set ASSAY_PUBLIC_URL to the address that they use.",
  );
}
