import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Answer } from "./completion.ts";
import { listModels } from "./models.ts";
import { Rejection } from "./rejection.ts";
import type { ChatBody } from "./request-shape.ts";
import { type RawReply, sendAnswer, sendEndlessly, sendRaw } from "./respond.ts";
import { validateChatRequest } from "./validate.ts";

export type Reply = (Answer | RawReply | { drop: true } | { hang: true } | { endless: number }) & {
  delayMs?: number;
};
export type Script = (
  body: ChatBody,
  call: { index: number },
) => Reply | undefined | Promise<Reply | undefined>;

export interface ReceivedRequest {
  body: ChatBody;
  /** The body as it arrived. */
  raw: string;
  headers: IncomingHttpHeaders;
  /** Null until it is answered, and for good when it is dropped or left hanging. */
  status: number | null;
}

export interface Provider {
  /** The base URL, ending in /v1. */
  url: string;
  apiKey: string;
  /** Every chat call in order of arrival, refused ones included. */
  requests: ReceivedRequest[];
  /** The most chat calls that were open at once. */
  readonly peakConcurrency: number;
  /** Decides the reply to each valid chat call from now on. */
  script(script: Script): void;
  /** Forgets the script, the requests and the peak. */
  reset(): void;
  close(): Promise<void>;
}

function checkKey({ headers }: IncomingMessage, apiKey: string): void {
  if (headers.authorization === `Bearer ${apiKey}`) return;
  if (!headers.authorization) throw new Rejection("You didn't provide an API key.", null, null, 401);
  throw new Rejection("Incorrect API key provided.", null, "invalid_api_key", 401);
}

function parseOrUndefined(raw: string): unknown {
  try {
    return JSON.parse(raw);
  } catch {
    return undefined;
  }
}

function failureReply(error: unknown): RawReply {
  if (error instanceof Rejection) return { status: error.status, error: error.fields };
  return { status: 500, error: { message: `The test provider failed: ${error}` } };
}

/** Starts a stand-in for OpenAI's Chat Completions API on loopback. It refuses what OpenAI refuses. */
export async function startProvider({ apiKey = "sk-test-provider-key" } = {}): Promise<Provider> {
  const requests: ReceivedRequest[] = [];
  const openCalls = new Set<ServerResponse>();
  let peakConcurrency = 0;
  let currentScript: Script | undefined;

  async function chat(request: IncomingMessage, response: ServerResponse): Promise<void> {
    openCalls.add(response);
    peakConcurrency = Math.max(peakConcurrency, openCalls.size);
    response.once("close", () => openCalls.delete(response));

    const raw = await text(request).catch(() => "");
    const body = parseOrUndefined(raw) as ChatBody;
    const received: ReceivedRequest = { body, raw, headers: request.headers, status: null };
    const index = requests.push(received) - 1;
    try {
      checkKey(request, apiKey);
      validateChatRequest(body);
      const reply = (await currentScript?.(body, { index })) ?? {};
      // Unreferenced, so that a long delay cannot keep the process alive after close().
      if (reply.delayMs) await sleep(reply.delayMs, undefined, { ref: false });
      if ("hang" in reply) return;
      if ("drop" in reply) response.destroy();
      else if ("endless" in reply) await sendEndlessly(response, reply.endless);
      else if ("status" in reply) sendRaw(response, reply);
      else await sendAnswer(response, body, reply);
    } catch (error) {
      sendRaw(response, failureReply(error));
    }
    if (response.headersSent) received.status = response.statusCode;
    openCalls.delete(response);
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const target = `${request.method} ${request.url?.split("?")[0]}`;
    if (target === "POST /v1/chat/completions") return chat(request, response);
    if (target !== "GET /v1/models") throw new Rejection(`Invalid URL (${target})`, null, null, 404);
    checkKey(request, apiKey);
    sendRaw(response, { status: 200, body: { object: "list", data: listModels() } });
  }

  // Idle connections stay open: closing one just as a client reuses it would be a fault that no test asked for.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    route(request, response).catch((error) => sendRaw(response, failureReply(error)));
  });
  await once(server.listen({ host: "127.0.0.1", port: 0, backlog: 4096 }), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    apiKey,
    requests,
    get peakConcurrency() {
      return peakConcurrency;
    },
    script(script) {
      currentScript = script;
    },
    reset() {
      currentScript = undefined;
      requests.length = 0;
      openCalls.clear();
      peakConcurrency = 0;
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
