import { z } from "zod";
import { sha256 } from "../crypto.ts";
import type { Listing } from "./adapters/adapter.ts";
import { ADAPTERS } from "./adapters/registry.ts";
import type { Connection } from "./connection.ts";
import { adapterFor } from "./dialect.ts";
import type { Failure } from "./adapters/shapes.ts";
import { failureOf } from "./failure.ts";

export interface LiveModel extends Listing {
  id: string;
  shutdown_date?: string | null;
}

const entrySchema = z.looseObject({
  id: z.string().min(1).max(200),
  shutdown_date: z.iso.date().nullish().catch(null),
});
// Null from Ollama, before any model is pulled.
const listSchema = z.looseObject({ data: z.array(entrySchema).nullable() });

const NOT_FOR_CHAT =
  /embed|moderation|whisper|tts|transcribe|audio|realtime|dall-e|image|sora|davinci|babbage|^veo-|^aqa$/;
/** Served only by the Responses, Completions or Live API. A router's `vendor/` ids are not: it translates. */
const OTHER_API =
  /^(gpt-|o)\d[^/]*-(pro|codex|deep-research)(-|$)|^(codex-mini|computer-use|deep-research|gpt-live|gpt-3\.5-turbo-instruct)|^gemini-(.*-)?live/;
const LIST_TIMEOUT_MS = 5000;
const KEEP_MS = { list: 5 * 60_000, failure: 30_000 };
const MAX_CACHED = 100;
const MAX_MODELS = 2000;

/** Listing is free, so it needs no lease. */
async function fetchLiveModels({ client, dialect, apiKey }: Connection): Promise<LiveModel[]> {
  const { headers, query, idOf, read } = ADAPTERS[dialect].list ?? {};
  const signal = AbortSignal.timeout(LIST_TIMEOUT_MS);
  const list = listSchema.safeParse(
    await client.get("/models", { signal, headers: headers?.(apiKey), query }),
  );
  if (!list.success) throw new Error("it is not a list of models");
  return (list.data.data ?? [])
    .slice(0, MAX_MODELS)
    .map((entry) => ({
      id: idOf?.(entry.id) ?? entry.id,
      shutdown_date: entry.shutdown_date,
      ...read?.(entry, list.data),
    }))
    .filter(({ id }) => !NOT_FOR_CHAT.test(id) && !OTHER_API.test(id));
}

const cache = new Map<string, { models: Promise<LiveModel[] | undefined>; expiresAt: number }>();

function cacheKey({ dialect, client, apiKey }: Connection): string {
  return sha256(`${dialect} ${client.baseURL} ${apiKey}`);
}

/** Calls that start together share one request. When it fails, the last list that came stands. */
async function cachedList(connection: Connection): Promise<LiveModel[] | undefined> {
  const key = cacheKey(connection);
  const cached = cache.get(key);
  if (cached && cached.expiresAt > Date.now()) return cached.models;
  const fresh = {
    expiresAt: Date.now() + KEEP_MS.list,
    models: fetchLiveModels(connection).catch((): Promise<LiveModel[] | undefined> | undefined => {
      fresh.expiresAt = Date.now() + KEEP_MS.failure;
      return cached?.models;
    }),
  };
  if (cache.size >= MAX_CACHED) cache.clear();
  cache.set(key, fresh);
  return fresh.models;
}

/** What the provider's list says of a model, where such lists say more than its name. */
export async function listingOf(connection: Connection, model: string): Promise<Listing | undefined> {
  if (!adapterFor(connection, model).list?.read) return undefined;
  return (await cachedList(connection))?.find(({ id }) => id === model);
}

/** Undefined when the provider gives no list; the catalogue then stands alone. */
export async function liveModels(connection: Connection): Promise<LiveModel[] | undefined> {
  if (connection.models.length === 0) return cachedList(connection);
  return Promise.all(connection.models.map(async ({ id }) => ({ ...(await listingOf(connection, id)), id })));
}

/** Why the provider will not take this key; undefined when it does. Its models are then listed afresh. */
export async function checkConnection(connection: Connection): Promise<Failure | undefined> {
  const keyCheckPath = ADAPTERS[connection.dialect].list?.keyCheckPath;
  try {
    if (keyCheckPath)
      await connection.client.get(keyCheckPath, { signal: AbortSignal.timeout(LIST_TIMEOUT_MS) });
    else await fetchLiveModels(connection);
  } catch (thrown) {
    return failureOf(thrown, connection);
  }
  cache.delete(cacheKey(connection));
  return undefined;
}
