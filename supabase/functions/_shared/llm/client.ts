import { APIConnectionError, APIError } from "openai/error";
import { isJsonObject, tryParseJson } from "../domain/exact-json.ts";
import { messageOf } from "../domain/text.ts";
import { boundedText } from "./bounded-answer.ts";
import type { Send } from "./pinned-fetch.ts";

/** A server that needs no key takes any. */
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

interface Reading {
  signal: AbortSignal;
  /** Null leaves one of the usual headers out. */
  headers?: Record<string, string | null>;
  query?: Record<string, number>;
}

/**
 * Throws the errors of OpenAI's SDK. Its own client would round a body's long numbers, stop timing at the headers,
 * add headers from the platform's environment, and take a fifth of a call's CPU.
 */
export class Client {
  readonly #send: Send;
  #chatUrl: string | undefined;
  readonly #headers: Record<string, string>;

  constructor(
    readonly baseURL: string,
    apiKey: string,
    { fetch: send = fetch, defaultHeaders }: Route = {},
  ) {
    this.#send = (url, init) => send(url, init);
    this.#headers = { accept: "application/json", authorization: `Bearer ${apiKey}`, ...defaultHeaders };
  }

  /** Gives a 200 unread. */
  sendChat(body: string | ArrayBuffer, signal: AbortSignal): Promise<Response> {
    const headers = { "content-type": "application/json", ...this.#headers };
    this.#chatUrl ??= this.#urlOf("/chat/completions").href;
    return this.#request(this.#chatUrl, { method: "POST", headers, body, signal });
  }

  /** Undefined for an answer that is not JSON. */
  async get(path: string, { signal, headers: own, query = {} }: Reading): Promise<unknown> {
    const headers = Object.entries({ ...this.#headers, ...own }).filter(
      (header): header is [string, string] => header[1] !== null,
    );
    const url = this.#urlOf(path);
    for (const [name, value] of Object.entries(query)) url.searchParams.set(name, String(value));
    const text = await boundedText(await this.#request(url.href, { headers, signal }), signal);
    try {
      return JSON.parse(text) as unknown;
    } catch {
      return undefined;
    }
  }

  /** A base URL may end in a query, such as an API version. */
  #urlOf(path: string): URL {
    const url = new URL(this.baseURL);
    url.pathname = url.pathname.replace(/\/$/, "") + path;
    return url;
  }

  async #request(url: string, init: RequestInit & { signal: AbortSignal }): Promise<Response> {
    let response: Response;
    try {
      // A key must never follow a redirect.
      response = await this.#send(url, { ...init, redirect: "manual" });
    } catch (cause) {
      throw new APIConnectionError({ cause: cause as Error });
    }
    if (response.ok) return response;
    const text = await boundedText(response, init.signal).catch(messageOf);
    const json = tryParseJson(text);
    const body = standardErrorBody(json) ?? (json as object | undefined);
    throw APIError.generate(response.status, body, json ? undefined : text, response.headers);
  }
}
