import type { MiddlewareHandler } from "hono";
import { authError } from "../auth/auth-error.ts";
import { fieldsOf } from "../auth/fields-of.ts";
import { AttemptCounter } from "./attempt-counter.ts";

export interface ClientEnv {
  Bindings: { address: string };
}

const WINDOW_MS = 5 * 60_000;
/** A team behind one router or proxy shares an address. */
const PEOPLE_PER_ADDRESS = 20;
const MAX_EMAIL_LENGTH = 320;
const UNLIMITED = new Set(["GET /user", "GET /settings", "GET /health", "POST /logout"]);

/**
 * Lite has no rate limit. This one counts failed sign-ins, and apart from them sign-ups, codes and mails,
 * so that someone who has forgotten a password can still ask for a new one.
 */
export function limitAuthAttempts(attempts: number): MiddlewareHandler<ClientEnv> {
  const byAccount = new AttemptCounter(attempts, WINDOW_MS);
  const byAddress = new AttemptCounter(attempts * PEOPLE_PER_ADDRESS, WINDOW_MS);

  return async (c, next) => {
    const route = `${c.req.method} ${c.req.path.slice("/auth/v1".length)}`;
    const grant = route === "POST /token" ? c.req.query("grant_type") : undefined;
    if (c.req.method === "OPTIONS" || UNLIMITED.has(route) || grant === "refresh_token") return next();

    const signIns = `sign-in ${c.env.address}`;
    const address = grant ? signIns : c.env.address;
    const email = await emailIn(c.req.raw);
    const setsPassword = route === "PUT /user" && "password" in (await fieldsOf(c.req.raw));
    const account = `${address} ${email}`;
    const now = performance.now();
    const addressWait = byAddress.take(address, now);
    if (addressWait) return tooManyAttempts(addressWait);
    const accountWait = email ? byAccount.take(account, now) : 0;
    if (accountWait) {
      // One person's retries must not use up their colleagues' share.
      byAddress.giveBack(address);
      return tooManyAttempts(accountWait);
    }

    await next();
    if (grant && c.res.ok) {
      byAddress.giveBack(address);
      byAccount.giveBack(account);
    }
    // The guesses were at a password that is gone, and must not keep its owner from using the new one.
    if (setsPassword && c.res.ok) byAccount.forget(`${signIns} ${await emailIn(c.res)}`);
  };
}

async function emailIn(message: Request | Response): Promise<string> {
  const { email } = await fieldsOf(message);
  return typeof email === "string" ? email.trim().toLowerCase().slice(0, MAX_EMAIL_LENGTH) : "";
}

function tooManyAttempts(waitMs: number): Response {
  const seconds = Math.ceil(waitMs / 1000);
  const message = `Too many attempts. Try again in ${seconds} seconds.`;
  return authError(429, "over_request_rate_limit", message, { "Retry-After": String(seconds) });
}
