import type { Secrets } from "../../supabase/local/process/secrets.ts";
import type { Settings } from "../settings.ts";

/** What a hosted project's functions find in their environment: Supabase's variables, and our secrets. */
export function functionsEnv(
  settings: Settings["forFunctions"],
  secrets: Secrets,
  { supabaseUrl, siteUrl, sandboxUrl }: { supabaseUrl: string; siteUrl: string; sandboxUrl: string },
  isPersonal: boolean,
): Record<string, string> {
  const signingKey = { kty: "oct", alg: "HS256", k: Buffer.from(secrets.jwtSecret).toString("base64url") };
  return {
    // Nothing here limits an invocation's time or CPU, as a hosted runtime does.
    ASSAY_WORKER_SECONDS: "3600",
    ASSAY_ASSISTANT_SECONDS: "600",
    ASSAY_WORKER_MAX_CALLS: "1000000",
    // Its one user may run a model server on the same machine.
    ...(isPersonal ? { ASSAY_ALLOW_PRIVATE_URLS: "loopback" } : {}),
    ...settings,
    ASSAY_PUBLIC_URL: siteUrl,
    SUPABASE_URL: supabaseUrl,
    SUPABASE_PUBLISHABLE_KEYS: JSON.stringify({ default: secrets.publishableKey }),
    SUPABASE_SECRET_KEYS: JSON.stringify({ default: secrets.secretKey }),
    ASSAY_WORKER_SECRET: secrets.workerSecret,
    ASSAY_ENCRYPTION_KEY: secrets.encryptionKey,
    ASSAY_SIGNING_KEY: JSON.stringify(signingKey),
    ...(settings.OPENAI_API_KEY ? {} : { ASSAY_SANDBOX_URL: sandboxUrl }),
  };
}
