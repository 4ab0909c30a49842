import OpenAI, { APIConnectionError, type APIError } from "openai";
import { isJsonObject, tryParseJson } from "../domain/exact-json.ts";
import { messageOf } from "../domain/text.ts";
import { boundedAnswer, boundedText } from "./bounded-answer.ts";
import type { Send } from "./pinned-fetch.ts";

/** The SDK insists on a key, and a server that needs none takes any. */
export const NO_KEY = "no-key-needed";

/** Gemini wraps its error in an array, Ollama's may be a bare string, and vLLM's has no `error` around it. */
function standardErrorBody(body: unknown): object | undefined {
  const first: unknown = Array.isArray(body) ? body[0] : body;
  if (!isJsonObject(first)) return undefined;
  const error = first.error ?? first.detail ?? first;
  return { error: typeof error === "string" ? { message: error } : error };
}

interface Route {
  fetch?: Send;
  defaultHeaders?: Record<string, string>;
}

export class Client extends OpenAI {
  readonly #send: Send;
  readonly #headers: Record<string, string>;

  constructor(baseURL: string, apiKey: string, { fetch: send = fetch, defaultHeaders }: Route) {
    super({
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
    });
    // The SDK adds the headers of the platform's OPENAI_CUSTOM_HEADERS, which must not reach a user's server.
    this._options.defaultHeaders = defaultHeaders;
    this.#send = (url, init) => send(url, init);
    this.#headers = {
      accept: "application/json",
      authorization: `Bearer ${apiKey}`,
      "content-type": "application/json",
      ...defaultHeaders,
    };
  }

  /**
   * Gives a 200 unread, or throws the SDK's errors. Its own `post` would round the body's long numbers, stop timing at the
   * headers, and take a fifth of a call's CPU.
   */
  async sendChat(body: string | ArrayBuffer, signal: AbortSignal): Promise<Response> {
    const url = this.buildURL("/chat/completions", null);
    let response: Response;
    try {
      response = await this.#send(url, {
        method: "POST",
        headers: this.#headers,
        body,
        signal,
        redirect: "manual",
      });
    } catch (cause) {
      throw new APIConnectionError({ cause: cause as Error });
    }
    if (response.ok) return response;
    const text = await boundedText(response, signal).catch(messageOf);
    const json = tryParseJson(text);
    throw this.makeStatusError(response.status, json as object, json ? undefined : text, response.headers);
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

export function openClient(baseURL: string, apiKey: string, route: Route = {}): Client {
  return new Client(baseURL, apiKey, route);
}
