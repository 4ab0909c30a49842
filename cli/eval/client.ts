import type { IncomingHttpHeaders, IncomingMessage, RequestOptions } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { stringifyJson, tryParseJson } from "../../supabase/functions/_shared/domain/exact-json.ts";
import { readEnvironment } from "../environment.ts";

const API_PATH = "/functions/v1/api";
const ATTEMPTS = 5;
const REQUEST_TIMEOUT_MS = 90_000;

const connectionSchema = z.object({
  ASSAY_URL: z.url({
    protocol: /^https?$/,
    error: "Set ASSAY_URL to your server, such as http://127.0.0.1:4310.",
  }),
  ASSAY_TOKEN: z
    .string("Set ASSAY_TOKEN to a token from the API Keys page.")
    .regex(/^[!-~]+$/, "ASSAY_TOKEN holds a character that no token has."),
});
const errorSchema = z.object({ detail: z.union([z.string(), z.object({ message: z.string() })]) });

/** Gives the answer's JSON, and throws one line with the cause. Bytes are sent as they are. */
export type Client = (method: string, path: string, body?: object, options?: CallOptions) => Promise<unknown>;

interface CallOptions {
  /** It does no harm to arrive twice, as a read does not. */
  mayRepeat?: boolean;
  /** The answer is a file, and is given as its bytes. */
  isFile?: boolean;
}

interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
}

export class ApiRefusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function refusedWith(status: number): (error: unknown) => undefined {
  return (error) => {
    if (error instanceof ApiRefusal && error.status === status) return undefined;
    throw error;
  };
}

export function causeOf(failure: unknown): string {
  const { cause, message } = failure as Error;
  return cause instanceof Error ? cause.message : message;
}

/** Not fetch, whose first use takes a fifth of a second, which every `assay eval` would wait for. */
async function send(url: string, options: RequestOptions, body?: Uint8Array | string): Promise<Answer> {
  const { request } = await (url.startsWith("https:") ? import("node:https") : import("node:http"));
  const response = await new Promise<IncomingMessage>((resolve, reject) =>
    request(url, options, resolve).on("error", reject).end(body),
  );
  return { status: response.statusCode ?? 0, headers: response.headers, bytes: await buffer(response) };
}

function isOk({ status }: Answer): boolean {
  return status >= 200 && status < 300;
}

function readAnswer(response: Answer, root: string): unknown {
  if (response.status === 204) return undefined;
  const answer: unknown = tryParseJson(response.bytes.toString());
  if (isOk(response) && answer !== undefined) return answer;
  const detail = errorSchema.safeParse(answer).data?.detail;
  if (!detail)
    throw new Error(`${root} answered ${response.status}, and is not Assay's API. Check ASSAY_URL.`);
  const message = typeof detail === "string" ? detail : detail.message;
  throw new ApiRefusal(response.status, response.status === 401 ? `${message} Check ASSAY_TOKEN.` : message);
}

/** The server that ASSAY_URL and ASSAY_TOKEN name. */
export function namedServer(): { url: string; token: string } {
  const { data, error } = connectionSchema.safeParse(readEnvironment());
  if (error) throw new Error(error.issues.map(({ message }) => message).join(" "));
  return { url: data.ASSAY_URL, token: data.ASSAY_TOKEN };
}

export function connect(server = namedServer()): Client {
  const url = new URL(server.url);
  const root = url.origin + url.pathname.replace(/\/+$/, "").replace(API_PATH, "") + API_PATH;

  return async function call(method, path, body, { mayRepeat = method === "GET", isFile = false } = {}) {
    for (let attempt = 1; ; attempt++) {
      const mayRetry = attempt < ATTEMPTS;
      const headers = { authorization: `Bearer ${server.token}`, "user-agent": "assay" };
      const response = await send(
        root + path,
        { method, headers, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) },
        body instanceof Uint8Array ? body : body && stringifyJson(body),
      ).catch((failure: unknown) => causeOf(failure));

      // A request that got no answer may have arrived; a 429 was turned away.
      if (typeof response === "string") {
        if (!mayRepeat || !mayRetry) throw new Error(`Cannot reach ${url.origin}: ${response}`);
        await sleep(250 * 2 ** attempt);
      } else if (mayRetry && (response.status === 429 || (mayRepeat && response.status >= 500))) {
        await sleep(1000 * Math.min(60, Number(response.headers["retry-after"]) || attempt));
      } else {
        return isFile && isOk(response) ? response.bytes : readAnswer(response, root);
      }
    }
  };
}
