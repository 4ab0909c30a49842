export const PAUSE_CODES = [
  "account_limit",
  "platform_cap",
  "run_cap",
  "unknown_price",
  "no_connection",
  "provider_quota",
  "provider_key",
  "no_runner",
] as const;

/** The code of the 403 that the same monthly limit gives a single call. */
export function limitCodeOf(pauseCode: string | null): string | undefined {
  return pauseCode === "account_limit" || pauseCode === "platform_cap" ? `${pauseCode}_reached` : undefined;
}
