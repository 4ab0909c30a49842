import { SANDBOX_PROVIDER } from "../domain/models/model.ts";
import type { NamedModels } from "../domain/models/provider.ts";
import type { Settings } from "../settings.ts";
import { type Dialect, vendorAt, VENDORS } from "./adapters/registry.ts";
import { Client, NO_KEY } from "./client.ts";

/** A provider's address with the key that pays there. */
export interface Connection {
  provider: string;
  name: string;
  dialect: Dialect;
  /** When there are any, they stand in for the provider's list. */
  models: NamedModels;
  /** "own" is a stored connection, be it a user's or a team's, or the key of whoever runs `assay eval FILE`. */
  payer: "platform" | "own" | "simulated";
  /** The workspace that stores it. */
  workspaceId?: string;
  concurrency: number;
  apiKey: string;
  client: Client;
}

export function platformConnections(settings: Settings): Connection[] {
  const { OPENAI_API_KEY: apiKey, ASSAY_SANDBOX_URL: sandboxUrl, ASSAY_CONCURRENCY: concurrency } = settings;
  const connections: Connection[] = [];
  if (apiKey) {
    const client = new Client(settings.OPENAI_BASE_URL, apiKey);
    // Under a vendor's own name, its models find their prices. Any other server stands in for OpenAI.
    const vendor = vendorAt(settings.OPENAI_BASE_URL);
    const provider = vendor ?? "openai";
    const { name } = VENDORS[provider];
    const dialect = vendor ?? "compatible";
    const payer = settings.ASSAY_KEY_IS_OWN ? "own" : "platform";
    connections.push({ provider, name, dialect, models: [], payer, concurrency, apiKey, client });
  }
  if (sandboxUrl) {
    connections.push({
      provider: SANDBOX_PROVIDER,
      name: "Sandbox",
      dialect: "openai",
      models: [],
      payer: "simulated",
      concurrency,
      apiKey: NO_KEY,
      client: new Client(sandboxUrl, NO_KEY),
    });
  }
  return connections;
}
