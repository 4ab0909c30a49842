import { z } from "zod";
import { sha256 } from "../crypto.ts";
import { ADAPTERS } from "./adapters/registry.ts";
import type { Connection } from "./connection.ts";
import { type Failure, failureOf } from "./failure.ts";

const listSchema = z.object({
  data: z
    .array(z.object({ id: z.string().min(1).max(200), shutdown_date: z.iso.date().nullish().catch(null) }))
    // Ollama, before any model is pulled.
    .nullable(),
});
export type LiveModel = NonNullable<z.infer<typeof listSchema>["data"]>[number];

const NOT_FOR_CHAT =
  /embed|moderation|whisper|tts|transcribe|audio|realtime|dall-e|image|sora|davinci|babbage|^veo-|^aqa$/;
const LIST_TIMEOUT_MS = 5000;
const KEEP_MS = { list: 5 * 60_000, failure: 30_000 };
const MAX_CACHED = 500;

/** Listing is free, so it needs no lease. */
async function fetchLiveModels({ client, dialect, apiKey }: Connection): Promise<LiveModel[]> {
  const { headers, query, idOf } = ADAPTERS[dialect].list ?? {};
  const signal = AbortSignal.timeout(LIST_TIMEOUT_MS);
  const list = listSchema.safeParse(
    await client.get("/models", { signal, headers: headers?.(apiKey), query }),
  );
  if (!list.success) throw new Error("it is not a list of models");
  const models = (list.data.data ?? []).map((model) => ({ ...model, id: idOf?.(model.id) ?? model.id }));
  return models.filter((model) => !NOT_FOR_CHAT.test(model.id));
}

const cache = new Map<string, { models: LiveModel[] | undefined; expiresAt: number }>();

function cacheKey({ dialect, client, apiKey }: Connection): Promise<string> {
  return sha256(`${dialect} ${client.baseURL} ${apiKey}`);
}

/** Undefined when the provider gives no list; the catalogue then stands alone. */
export async function liveModels(connection: Connection): Promise<LiveModel[] | undefined> {
  if (connection.models.length > 0) return connection.models;
  const key = await cacheKey(connection);
  const cached = cache.get(key);
  if (cached && cached.expiresAt > Date.now()) return cached.models;
  const models = await fetchLiveModels(connection).catch(() => undefined);
  if (cache.size >= MAX_CACHED) cache.clear();
  cache.set(key, { models, expiresAt: Date.now() + (models ? KEEP_MS.list : KEEP_MS.failure) });
  return models;
}

/** Why the provider will not take this key; undefined when it does. Its models are then listed afresh. */
export async function checkConnection(connection: Connection): Promise<Failure | undefined> {
  const { keyCheckPath } = ADAPTERS[connection.dialect].list ?? {};
  try {
    if (keyCheckPath)
      await connection.client.get(keyCheckPath, { signal: AbortSignal.timeout(LIST_TIMEOUT_MS) });
    else await fetchLiveModels(connection);
  } catch (thrown) {
    return failureOf(thrown, connection);
  }
  cache.delete(await cacheKey(connection));
  return undefined;
}
