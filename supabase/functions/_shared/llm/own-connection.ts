import { z } from "zod";
import { namedModelsSchema } from "../domain/models/provider.ts";
import { Refusal } from "../refusal.ts";
import type { Settings } from "../settings.ts";
import { unseal } from "../vault.ts";
import { DIALECTS, VENDORS } from "./adapters/registry.ts";
import { Client, NO_KEY } from "./client.ts";
import type { Connection } from "./connection.ts";
import type { Send } from "./pinned-fetch.ts";
import { guardBaseUrl, type Resolver } from "./url-guard.ts";

/** A row of `provider_connections`. */
export const storedConnectionSchema = z.object({
  workspace_id: z.string(),
  /** Null on a team's. */
  user_id: z.string().nullable(),
  provider: z.string(),
  name: z.string(),
  dialect: z.enum(DIALECTS),
  base_url: z.string(),
  encrypted_key: z.string().nullable(),
  key_hint: z.string(),
  enabled: z.boolean(),
  concurrency: z.number(),
  models: namedModelsSchema,
  anthropic_workspace: z.string(),
});
export type StoredConnection = z.infer<typeof storedConnectionSchema>;

/** How long the guard's verdict on a host stands. */
const KEEP_MS = 10_000;
const MAX_CACHED = 500;

/** Whose connection it is. */
export type Holder = Pick<StoredConnection, "workspace_id" | "user_id">;

/** A key opens only for its holder and its host, so no change of URL can send it elsewhere. */
export function keyBinding({
  user_id,
  workspace_id,
  base_url,
}: Holder & Pick<StoredConnection, "base_url">): string {
  return `provider key ${user_id ?? workspace_id} ${new URL(base_url).origin}`;
}

/** Gives the way to call it. A vendor's own address needs no look-up. */
export async function checkBaseUrl(settings: Settings, baseUrl: string, resolve?: Resolver): Promise<Send> {
  if (Object.values(VENDORS).some((vendor) => vendor.baseUrl === baseUrl)) return fetch;
  return guardBaseUrl(baseUrl, settings.ASSAY_ALLOW_PRIVATE_URLS, resolve);
}

async function readKey(settings: Settings, row: StoredConnection): Promise<string> {
  const key =
    row.encrypted_key === null ? NO_KEY : await unseal(settings, row.encrypted_key, keyBinding(row));
  if (key === undefined) throw new Refusal(400, "Its stored key can no longer be read. Enter the key again.");
  return key;
}

async function connect(settings: Settings, row: StoredConnection, resolve?: Resolver): Promise<Connection> {
  const { provider, name, dialect, concurrency, models, base_url, anthropic_workspace } = row;
  const described = {
    provider,
    name,
    dialect,
    payer: "own",
    workspaceId: row.workspace_id,
    concurrency,
    models,
  } as const;
  try {
    const apiKey = await readKey(settings, row);
    const send = await checkBaseUrl(settings, base_url, resolve);
    const defaultHeaders = anthropic_workspace
      ? { "anthropic-workspace-id": anthropic_workspace }
      : undefined;
    return {
      ...described,
      apiKey,
      client: new Client(base_url, apiKey, { fetch: send, defaultHeaders }),
    };
  } catch (error) {
    const refuse = (): never => {
      throw error;
    };
    return { ...described, apiKey: NO_KEY, client: new Client(base_url, NO_KEY, { fetch: refuse }) };
  }
}

const cache = new Map<string, { connection: Promise<Connection>; expiresAt: number }>();

/**
 * The connection of a row of `provider_connections`. When its URL is refused or its key cannot be read, it sends
 * nothing and every call on it fails with that reason, so a lease is settled as after any other failure.
 */
export function ownConnection(settings: Settings, stored: unknown, resolve?: Resolver): Promise<Connection> {
  const row = storedConnectionSchema.parse(stored);
  const key = JSON.stringify(row);
  const cached = cache.get(key);
  if (cached && cached.expiresAt > Date.now()) return cached.connection;
  if (cache.size >= MAX_CACHED) cache.clear();
  const connection = connect(settings, row, resolve);
  cache.set(key, { connection, expiresAt: Date.now() + KEEP_MS });
  return connection;
}
