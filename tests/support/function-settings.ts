import { randomBytes } from "node:crypto";
import { readSettings } from "../../supabase/functions/_shared/settings.ts";

/** Valid settings for testing the functions' modules with no stack. Nothing calls this Supabase URL. */
export function functionSettings(changes = {}) {
  return readSettings({
    SUPABASE_URL: "http://127.0.0.1",
    SUPABASE_PUBLISHABLE_KEYS: '{"default": "publishable"}',
    SUPABASE_SECRET_KEYS: '{"default": "secret"}',
    ASSAY_WORKER_SECRET: randomBytes(32).toString("hex"),
    ASSAY_ENCRYPTION_KEY: randomBytes(32).toString("base64"),
    ASSAY_SIGNING_KEY: JSON.stringify({ kty: "oct", k: randomBytes(32).toString("base64url") }),
    ...changes,
  });
}
