import { createClient, type SupabaseClient } from "@supabase/supabase-js";
import type { Database } from "../domain/database.types.ts";
import type { Settings } from "../settings.ts";

export type Db = SupabaseClient<Database>;

const NO_SESSION = { persistSession: false, autoRefreshToken: false, detectSessionInUrl: false };

export function serviceClient(settings: Settings): Db {
  return createClient<Database>(settings.SUPABASE_URL, settings.SUPABASE_SECRET_KEYS, { auth: NO_SESSION });
}

/** Queries as the JWT's user, under row-level security. */
export function userClient(settings: Settings, jwt: string | (() => Promise<string>)): Db {
  return createClient<Database>(settings.SUPABASE_URL, settings.SUPABASE_PUBLISHABLE_KEYS, {
    accessToken: typeof jwt === "string" ? () => Promise.resolve(jwt) : jwt,
    // The request that causes these writes is in the activity log already.
    global: { headers: { "x-assay-function": "1" } },
  });
}
