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

async function readAnswer(response: Response, root: string): Promise<unknown> {
  if (response.status === 204) return undefined;
  const answer: unknown = await response.text().then(tryParseJson, () => undefined);
  if (response.ok && answer !== undefined) return answer;
  const detail = errorSchema.safeParse(answer).data?.detail;
  if (!detail)
    throw new Error(`${root} answered ${response.status}, and is not Assay's API. Check ASSAY_URL.`);
  throw new ApiRefusal(response.status, typeof detail === "string" ? detail : detail.message);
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
      const response = await fetch(root + path, {
        method,
        headers: { authorization: `Bearer ${server.token}` },
        body: body instanceof Uint8Array ? body : body && stringifyJson(body),
        redirect: "manual",
        signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
      }).catch((failure: unknown) => causeOf(failure));

      // A request that got no answer may have arrived; a 429 was turned away.
      if (typeof response === "string") {
        if (!mayRepeat || !mayRetry) throw new Error(`Cannot reach ${url.origin}: ${response}`);
        await sleep(250 * 2 ** attempt);
      } else if (mayRetry && (response.status === 429 || (mayRepeat && response.status >= 500))) {
        await response.body?.cancel();
        await sleep(1000 * Math.min(60, Number(response.headers.get("retry-after")) || attempt));
      } else {
        return isFile && response.ok ? Buffer.from(await response.arrayBuffer()) : readAnswer(response, root);
      }
    }
  };
}
