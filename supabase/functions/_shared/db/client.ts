import { createClient, type SupabaseClient } from "@supabase/supabase-js";
import { WORKSPACE_HEADER } from "../contract/workspaces/header.ts";
import type { Database } from "../domain/database.types.ts";
import type { Settings } from "../settings.ts";

export type Db = SupabaseClient<Database>;

const NO_SESSION = { persistSession: false, autoRefreshToken: false, detectSessionInUrl: false };

export function serviceClient(settings: Settings): Db {
  return createClient<Database>(settings.SUPABASE_URL, settings.SUPABASE_SECRET_KEYS, { auth: NO_SESSION });
}

type Jwt = string | (() => Promise<string>);

function clientWith(
  settings: Settings,
  jwt: Jwt,
  workspace: string | undefined,
  headers: Record<string, string>,
): Db {
  return createClient<Database>(settings.SUPABASE_URL, settings.SUPABASE_PUBLISHABLE_KEYS, {
    accessToken: typeof jwt === "string" ? () => Promise.resolve(jwt) : jwt,
    global: { headers: workspace ? { ...headers, [WORKSPACE_HEADER]: workspace } : headers },
  });
}

/**
 * Queries as the JWT's user, under row-level security. Its header tells the database that this is a function, which
 * logs its own requests, and finds an object by its id in any of the user's workspaces.
 */
export function userClient(settings: Settings, jwt: Jwt, workspace?: string): Db {
  return clientWith(settings, jwt, workspace, { "x-assay-function": "1" });
}

/** The same, but its tables hold only the current workspace's rows, as a browser's do. */
export function listClient(settings: Settings, jwt: Jwt, workspace?: string): Db {
  return clientWith(settings, jwt, workspace, {});
}
