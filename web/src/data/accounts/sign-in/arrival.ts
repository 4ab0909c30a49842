/** What Supabase Auth put in the address when it sent the browser back to the app. */

export const WELCOME_PATH = "/signup/success";
export const RESET_PASSWORD_PATH = "/reset-password";

export type ArrivalFailure = "expired-link" | "google-declined" | "google-failed";

export function fragmentOf(url: { hash: string }): URLSearchParams {
  return new URLSearchParams(url.hash.slice(1));
}

/** Supabase's default recovery or invitation link, which must lead to a password and not straight in. */
export function isPasswordLink(url: { hash: string }): boolean {
  return ["recovery", "invite"].includes(fragmentOf(url).get("type") ?? "");
}

/** Only codes are read. Anyone can write a description into a link. */
export function failureIn(url: { hash: string; search: string }): ArrivalFailure | null {
  const fields = new URLSearchParams(`${url.search}&${url.hash.slice(1)}`);
  if (!fields.has("error")) return null;
  if (fields.get("error_code") === "otp_expired") return "expired-link";
  return fields.get("error") === "access_denied" && !fields.has("error_code")
    ? "google-declined"
    : "google-failed";
}
