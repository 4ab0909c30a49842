import { z } from "zod";
import { sha256 } from "../crypto.ts";
import type { Connection } from "./connection.ts";

const listSchema = z.object({
  data: z.array(
    z.object({ id: z.string().min(1).max(200), shutdown_date: z.iso.date().nullish().catch(null) }),
  ),
});
export type LiveModel = z.infer<typeof listSchema>["data"][number];

const NOT_FOR_CHAT =
  /embed|moderation|whisper|tts|transcribe|audio|realtime|dall-e|image|sora|davinci|babbage/;
const LIST_TIMEOUT_MS = 5000;
const KEEP_MS = { list: 5 * 60_000, failure: 30_000 };
const MAX_CACHED = 500;

/** Listing is free, so it needs no lease. */
export async function fetchLiveModels(connection: Connection): Promise<LiveModel[]> {
  const list = await connection.client.get("/models", { signal: AbortSignal.timeout(LIST_TIMEOUT_MS) });
  return listSchema.parse(list).data.filter((model) => !NOT_FOR_CHAT.test(model.id));
}

const cache = new Map<string, { models: LiveModel[] | undefined; expiresAt: number }>();

/** Undefined when the provider gives no list; the catalogue then stands alone. */
export async function liveModels(connection: Connection): Promise<LiveModel[] | undefined> {
  const key = await sha256(`${connection.client.baseURL} ${connection.apiKey}`);
  const cached = cache.get(key);
  if (cached && cached.expiresAt > Date.now()) return cached.models;
  const models = await fetchLiveModels(connection).catch(() => undefined);
  if (cache.size >= MAX_CACHED) cache.clear();
  cache.set(key, { models, expiresAt: Date.now() + (models ? KEEP_MS.list : KEEP_MS.failure) });
  return models;
}
