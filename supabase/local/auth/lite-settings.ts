import type { App } from "@supabase/lite";
import { isLoopback } from "../process/loopback.ts";
import type { DatabaseConfig } from "../process/messages.ts";

/** A link's token is a hash of the address and this many random digits. Lite's six could be guessed. */
const CODE_DIGITS = 40;

export function authSettings({ secrets, siteUrl, signIn }: DatabaseConfig): App["config"]["auth"] {
  const { google, confirmEmail } = signIn;
  return {
    enabled: true,
    site_url: siteUrl,
    additional_redirect_urls: otherNamesOf(siteUrl).map((origin) => `${origin}/**`),
    jwt_secret: secrets.jwtSecret,
    publishable_key: secrets.publishableKey,
    secret_key: secrets.secretKey,
    email: { enable_confirmations: confirmEmail, otp_length: CODE_DIGITS },
    external: google ? { google: { enabled: true, client_id: google.clientId, secret: google.secret } } : {},
  };
}

function otherNamesOf(siteUrl: string): string[] {
  const url = new URL(siteUrl);
  if (!isLoopback(url.hostname)) return [];
  url.hostname = "localhost";
  return [url.origin];
}
