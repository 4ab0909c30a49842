import { randomUUID } from "node:crypto";
import { createClient, type SupabaseClient } from "@supabase/supabase-js";

export interface ApiAnswer {
  status: number;
  /** Parsed when it is JSON, and otherwise the text. */
  body: unknown;
  headers: Headers;
}

export interface User {
  id: string;
  email: string;
  password: string;
  token: string;
  db: SupabaseClient;
  /** Calls a path under `/functions/v1/api`, with a body as JSON, or as its bytes. */
  api(method: string, path: string, body?: unknown): Promise<ApiAnswer>;
}

/** supabase-js insists on a WebSocket class, which Node 20 lacks. */
function noWebSocket(): never {
  throw new Error("The tests do not use Realtime.");
}

export function createTestClient(url: string, key: string, headers = {}): SupabaseClient {
  return createClient(url, key, {
    global: { headers },
    auth: { persistSession: false, autoRefreshToken: false },
    realtime: { transport: noWebSocket as never },
  });
}

/** Calls the API with a JWT or an API token. */
export function apiCaller(url: string, token: string, functionName = "api", sent = {}): User["api"] {
  return async function api(method: string, path: string, body?: unknown): Promise<ApiAnswer> {
    const response = await fetch(`${url}/functions/v1/${functionName}/${path.replace(/^\//, "")}`, {
      method,
      headers: {
        ...sent,
        Authorization: `Bearer ${token}`,
        ...(body === undefined ? {} : { "Content-Type": "application/json" }),
      },
      body: body instanceof Uint8Array ? body : JSON.stringify(body),
    });
    const { status, headers } = response;
    const text = await response.text();
    return {
      status,
      headers,
      body: text && headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text,
    };
  };
}

export async function signUpUser(url: string, publishableKey: string, address?: string): Promise<User> {
  const email = address ?? `user-${randomUUID()}@example.test`;
  const password = `Pass-${randomUUID()}`;
  const db = createTestClient(url, publishableKey);
  const { data, error } = await db.auth.signUp({ email, password });
  if (!data.session) throw new Error(`Could not sign up ${email}: ${error?.message ?? "no session"}`);
  const token = data.session.access_token;

  return { id: data.session.user.id, email, password, token, db, api: apiCaller(url, token) };
}
