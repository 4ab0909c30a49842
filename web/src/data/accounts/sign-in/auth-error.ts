import type { AuthError } from "@supabase/supabase-js";
import { RequestError } from "../../request-error.ts";

const MESSAGES: Record<string, string> = {
  invalid_credentials: "Invalid credentials",
  email_not_confirmed: "Please confirm your email address first. Check your inbox for the link.",
};

export function toRequestError({ code, message, status }: AuthError): RequestError {
  return new RequestError(MESSAGES[code ?? ""] ?? message, status ?? 0, code);
}
