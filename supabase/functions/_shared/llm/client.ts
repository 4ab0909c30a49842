import OpenAI, { type APIError, type ClientOptions } from "openai";
import { isJsonObject } from "../domain/exact-json.ts";
import { boundedAnswer } from "./bounded-answer.ts";

/** The SDK insists on a key, and a server that needs none takes any. */
export const NO_KEY = "no-key-needed";

/** Gemini wraps its error in an array, Ollama's may be a bare string, and vLLM's has no `error` around it. */
function standardErrorBody(body: unknown): object | undefined {
  const first: unknown = Array.isArray(body) ? body[0] : body;
  if (!isJsonObject(first)) return undefined;
  const error = first.error ?? first.detail ?? first;
  return { error: typeof error === "string" ? { message: error } : error };
}

class Client extends OpenAI {
  constructor(options: ClientOptions) {
    super(options);
    // The SDK adds the headers of the platform's OPENAI_CUSTOM_HEADERS, which must not reach a user's server.
    this._options.defaultHeaders = options.defaultHeaders;
  }

  protected override makeStatusError(
    status: number,
    body: object,
    message: string | undefined,
    headers: Headers,
  ): APIError {
    return super.makeStatusError(status, standardErrorBody(body) ?? body, message, headers);
  }
}

export function openClient(
  baseURL: string,
  apiKey: string,
  { fetch: send = fetch, defaultHeaders }: Pick<ClientOptions, "fetch" | "defaultHeaders"> = {},
): OpenAI {
  return new Client({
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
    fetch: async (url, init) => boundedAnswer(await send(url, init), init?.signal),
    defaultHeaders,
  });
}
