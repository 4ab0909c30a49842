import OpenAI from "openai";
import { afterAll, afterEach } from "vitest";
import { startProvider } from "./server.ts";

/** A provider for one Vitest file, reset after each test, with an SDK client that talks to it. */
export async function useProvider() {
  const provider = await startProvider();
  const client = new OpenAI({ apiKey: provider.apiKey, baseURL: provider.url, maxRetries: 0 });
  afterEach(() => provider.reset());
  afterAll(() => provider.close());
  const complete = (fields = {}, options = {}) =>
    client.chat.completions.create(
      { model: "gpt-4.1-mini", messages: [{ role: "user", content: "hello there" }], ...fields },
      options,
    );
  return { provider, client, complete };
}
