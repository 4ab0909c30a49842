import type { PostgrestError, PostgrestSingleResponse } from "@supabase/supabase-js";
import { Refusal, type RefusalStatus, TooManyRequests } from "../refusal.ts";

export const SESSION_EXPIRED = "Session expired. Please login again.";

/** Not the caller's doing, so the same request may work later. */
export class DatabaseFailure extends Error {}

/** A text too long, a number, date or time zone out of range, or a character that the database cannot hold. */
const UNSTORABLE_VALUE = new Set(["22001", "22003", "22007", "22008", "22009", "22021", "22P05"]);

function toError({ code, message, hint, details }: PostgrestError, status: number): Error {
  if (code === "PT429" && Number(details) > 0) return new TooManyRequests(message, Number(details));
  // Our SQL raises PT400, PT404 and so on, with a client's error code in the hint.
  if (/^PT4\d\d$/.test(code))
    return new Refusal(Number(code.slice(2)) as RefusalStatus, message, hint || undefined);
  if (status === 401) return new Refusal(401, SESSION_EXPIRED);
  if (code === "23505") return new Refusal(409, "An object with this id already exists.");
  if (UNSTORABLE_VALUE.has(code)) return new Refusal(400, `A value cannot be stored: ${message}`);
  if (code === "23514") {
    const constraint = /constraint "([^"]+)"/.exec(message)?.[1] ?? "unknown";
    return new Refusal(400, `A value is out of bounds (${constraint.replaceAll("_", " ")}).`);
  }
  return new DatabaseFailure(`Database error ${code || status}: ${message}`);
}

/** The data of a Data API answer. What the caller did wrong is thrown as a Refusal. */
export function unwrap<Data>(response: PostgrestSingleResponse<Data>): Data {
  if (response.error) throw toError(response.error, response.status);
  return response.data;
}

/** For a `maybeSingle` query. Row-level security makes another user's object look absent, as it should. */
export function found<Data>(response: PostgrestSingleResponse<Data>, name: string): NonNullable<Data> {
  const data = unwrap(response);
  if (data === null || data === undefined) throw new Refusal(404, `${name} not found`);
  return data;
}
