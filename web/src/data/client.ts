import type { Database } from "@domain/database.types.ts";
import { createClient, type SupabaseClient } from "@supabase/supabase-js";

interface Config {
  supabaseUrl: string;
  publishableKey: string;
}

let client: SupabaseClient<Database> | undefined;

export function supabase(): SupabaseClient<Database> {
  if (!client) throw new Error("The app has not connected to its server yet.");
  return client;
}

async function fetchConfig(): Promise<Config> {
  const response = await fetch("/config.json", { cache: "no-store" });
  const config = (await response.json().catch(() => null)) as Partial<Config> | null;
  if (!response.ok || !config?.supabaseUrl || !config.publishableKey) {
    throw new Error("/config.json gave no supabaseUrl and publishableKey. The server may still be starting.");
  }
  return { supabaseUrl: config.supabaseUrl, publishableKey: config.publishableKey };
}

/** Reads the server's address at run time, so that one build works anywhere. */
export async function connect(onUnauthorized: () => void): Promise<void> {
  const { supabaseUrl, publishableKey } = await fetchConfig();

  async function watchedFetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
    const response = await fetch(input, init);
    // Auth's own refusals, such as a wrong password, belong to the form that asked.
    if (response.status === 401 && !response.url.includes("/auth/v1/")) onUnauthorized();
    return response;
  }

  client = createClient<Database>(supabaseUrl, publishableKey, { global: { fetch: watchedFetch } });
}
