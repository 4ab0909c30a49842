import { z } from "zod";
import { unwrap } from "../../db/unwrap.ts";
import {
  type ConnectionChange,
  type ConnectionTest,
  providerConnectionSchema,
} from "../../domain/models/provider.ts";
import { DIALECTS, VENDORS } from "../../llm/adapters/registry.ts";
import type { Connection } from "../../llm/connection.ts";
import { checkConnection } from "../../llm/live-models.ts";
import {
  type Holder,
  ownConnection,
  type StoredConnection,
  storedConnectionSchema,
} from "../../llm/own-connection.ts";
import { Refusal } from "../../refusal.ts";
import type { Runtime } from "../../runtime.ts";
import type { Spender } from "../calls/spender.ts";
import { blankConnection, changeConnection } from "./change-connection.ts";

/** The browser takes any dialect, so only the API's document lists them. */
export const connectionAnswerSchema = providerConnectionSchema.extend({ dialect: z.enum(DIALECTS) });
type ConnectionAnswer = z.infer<typeof connectionAnswerSchema>;
type SavedConnection = StoredConnection & { id: string };

/** Read whole and searched here: a workspace has few, and text in a Data API filter may be coerced. */
async function savedConnections({ service }: Runtime, holder: Holder): Promise<SavedConnection[]> {
  const rows = await service
    .from("provider_connections")
    .select()
    .eq("workspace_id", holder.workspace_id)
    .order("created_at");
  return unwrap(rows).map((row) => ({ ...storedConnectionSchema.parse(row), id: row.id }));
}

async function findSaved(
  runtime: Runtime,
  holder: Holder,
  provider: string,
): Promise<SavedConnection | undefined> {
  return (await savedConnections(runtime, holder)).find((row) => row.provider === provider);
}

/** Names each field, so that no answer can hold the key, sealed or not. */
function describe(row: StoredConnection, saved: boolean): ConnectionAnswer {
  const { provider, name, dialect, base_url, key_hint, enabled, concurrency, models, anthropic_workspace } =
    row;
  const described = { provider, name, dialect, base_url, concurrency, models, anthropic_workspace };
  return { ...described, saved, enabled: saved && enabled, masked_key: key_hint };
}

/** Every vendor, set up or not, and then the holder's other servers. */
export async function listConnections(runtime: Runtime, holder: Holder): Promise<ConnectionAnswer[]> {
  const saved = (await savedConnections(runtime, holder)).map((row) => describe(row, true));
  const vendors = Object.keys(VENDORS).map(
    (vendor) =>
      saved.find(({ provider }) => provider === vendor) ??
      describe(blankConnection(runtime.settings, holder, vendor), false),
  );
  return [...vendors, ...saved.filter((connection) => !vendors.includes(connection))];
}

async function changedRow(
  runtime: Runtime,
  holder: Holder,
  provider: string,
  change: ConnectionChange,
): Promise<StoredConnection> {
  const { settings } = runtime;
  const before = (await findSaved(runtime, holder, provider)) ?? blankConnection(settings, holder, provider);
  return changeConnection(settings, storedConnectionSchema.parse(before), change);
}

export async function saveConnection(
  runtime: Runtime,
  holder: Holder,
  provider: string,
  change: ConnectionChange,
): Promise<ConnectionAnswer> {
  const row = await changedRow(runtime, holder, provider, change);
  unwrap(
    await runtime.service.from("provider_connections").upsert(row, { onConflict: "workspace_id,provider" }),
  );
  return describe(row, true);
}

/** Tries the connection as it would be after the change, and stores nothing. */
export async function testConnection(
  runtime: Runtime,
  holder: Holder,
  provider: string,
  change: ConnectionChange,
): Promise<ConnectionTest> {
  const row = await changedRow(runtime, holder, provider, change);
  const failure = await checkConnection(await ownConnection(runtime.settings, row));
  return { ok: !failure, message: failure?.message ?? "Key is valid!" };
}

export async function deleteConnection(runtime: Runtime, holder: Holder, provider: string): Promise<void> {
  const row = await findSaved(runtime, holder, provider);
  if (!row) throw new Refusal(404, "Connection not found");
  unwrap(await runtime.service.from("provider_connections").delete().eq("id", row.id));
}

/**
 * What serves a user's calls. The workspace's key takes the place of their own, and that of the platform's.
 * The sandbox comes last.
 */
export async function reachableConnections(
  runtime: Runtime,
  { userId, workspaceId }: Spender,
): Promise<Connection[]> {
  const stored = runtime.service
    .from("provider_connections")
    .select()
    .or(`user_id.eq.${userId},workspace_id.eq.${workspaceId}`);
  const rows = unwrap(await stored.order("user_id", { nullsFirst: false }).order("created_at")).filter(
    ({ enabled }) => enabled,
  );
  const own = await Promise.all(rows.map((row) => ownConnection(runtime.settings, row)));
  const shared = runtime.platform.filter(({ payer }) => payer !== "simulated");
  const sandbox = runtime.platform.filter(({ payer }) => payer === "simulated");
  // A later entry replaces an earlier one in its place.
  const byProvider = new Map([...shared, ...own, ...sandbox].map((each) => [each.provider, each]));
  return [...byProvider.values()];
}
