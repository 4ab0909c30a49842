import { WORKSPACE_HEADER } from "@contract/workspaces/header.ts";
import type { Database } from "@domain/database.types.ts";
import { createClient, type SupabaseClient } from "@supabase/supabase-js";
import { isPasswordLink } from "./accounts/sign-in/arrival.ts";
import { queryClient } from "./query-client.ts";
import { chosenWorkspace } from "./workspaces/chosen.ts";
import { workspaceKeys } from "./workspaces/keys.ts";

interface Config {
  supabaseUrl: string;
  publishableKey: string;
}

interface Connection extends Config {
  client: SupabaseClient<Database>;
  watchedFetch: typeof fetch;
}

let connection: Connection | undefined;

function connected(): Connection {
  if (!connection) throw new Error("The app has not connected to its server yet.");
  return connection;
}

export function supabase(): SupabaseClient<Database> {
  return connected().client;
}

export function functionsUrl(): string {
  return new URL("/functions/v1", connected().supabaseUrl).href;
}

/** Not `functions.invoke`, which parses the answer itself and so rounds a long number. */
export async function fetchFunction(
  address: string,
  method: string,
  body?: string | Blob,
  signal?: AbortSignal,
): Promise<Response> {
  const { client, publishableKey, watchedFetch } = connected();
  const { session } = (await client.auth.getSession()).data;
  const headers = {
    apikey: publishableKey,
    authorization: `Bearer ${session?.access_token ?? publishableKey}`,
    ...(typeof body === "string" && { "content-type": "application/json" }),
  };
  return watchedFetch(`${functionsUrl()}/${address}`, { method, headers, body, signal });
}

/** For calls to Supabase Auth that do not belong to the app's session. */
export function authEndpoint(): { url: string; headers: Record<string, string> } {
  const { supabaseUrl, publishableKey } = connected();
  return { url: new URL("/auth/v1", supabaseUrl).href, headers: { apikey: publishableKey } };
}

function endsSession({ url, status }: Response): boolean {
  if (url.endsWith("/auth/v1/token?grant_type=refresh_token")) return [400, 401, 403].includes(status);
  // Auth's other refusals, such as a wrong password, belong to the form that asked.
  return status === 401 && !url.includes("/auth/v1/");
}

/** Names the open workspace, unless the request names one. Auth knows nothing of workspaces. */
function inWorkspace(input: RequestInfo | URL, init?: RequestInit): RequestInit | undefined {
  const id = chosenWorkspace.get();
  const headers = new Headers(init?.headers);
  const url = input instanceof Request ? input.url : input.toString();
  if (id === undefined || headers.has(WORKSPACE_HEADER) || url.includes("/auth/v1/")) return init;
  headers.set(WORKSPACE_HEADER, id);
  return { ...init, headers };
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
    const response = await fetch(input, inWorkspace(input, init));
    if (endsSession(response)) onUnauthorized();
    // The user may have been removed from the workspace, or given another role.
    if (chosenWorkspace.get() !== undefined && [403, 404].includes(response.status))
      void queryClient.invalidateQueries({ queryKey: workspaceKeys.list }, { cancelRefetch: false });
    return response;
  }

  const client = createClient<Database>(supabaseUrl, publishableKey, {
    global: { fetch: watchedFetch },
    auth: { detectSessionInUrl: (url, fields) => "access_token" in fields && !isPasswordLink(url) },
  });
  connection = { supabaseUrl, publishableKey, client, watchedFetch };
}
