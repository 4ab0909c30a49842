import OpenAI from "openai";
import { SANDBOX_PROVIDER } from "../domain/model.ts";
import type { Settings } from "../settings.ts";

/** A provider's address with the key that pays there. */
export interface Connection {
  provider: string;
  name: string;
  payer: "platform" | "own" | "simulated";
  concurrency: number;
  apiKey: string;
  client: OpenAI;
}

function openClient(baseURL: string, apiKey: string): OpenAI {
  return new OpenAI({
    // All explicit: the SDK would fill any gap from the platform's environment.
    baseURL,
    apiKey,
    adminAPIKey: null,
    organization: null,
    project: null,
    logLevel: "off",
    // The queue owns retries, and a key must never follow a redirect.
    maxRetries: 0,
    fetchOptions: { redirect: "manual" },
  });
}

export function platformConnections(settings: Settings): Connection[] {
  const { OPENAI_API_KEY: apiKey, ASSAY_SANDBOX_URL: sandboxUrl, ASSAY_CONCURRENCY: concurrency } = settings;
  const connections: Connection[] = [];
  if (apiKey) {
    const client = openClient(settings.OPENAI_BASE_URL, apiKey);
    connections.push({ provider: "openai", name: "OpenAI", payer: "platform", concurrency, apiKey, client });
  }
  if (sandboxUrl) {
    const unchecked = "no-key-needed";
    const client = openClient(sandboxUrl, unchecked);
    connections.push({
      provider: SANDBOX_PROVIDER,
      name: "Sandbox",
      payer: "simulated",
      concurrency,
      apiKey: unchecked,
      client,
    });
  }
  return connections;
}
