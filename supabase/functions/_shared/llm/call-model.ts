import { isJsonObject } from "../domain/response-schema.ts";
import type { Connection } from "./connection.ts";
import { type Failure, failureInBody, failureOf } from "./failure.ts";
import { readReply, type Reply } from "./reply.ts";
import type { ChatRequest } from "./request.ts";
import { collectStream } from "./stream.ts";
import { readUsage, type Usage } from "./usage.ts";

/** The ledger's permission for one call, whose worst-case cost it has reserved. */
export interface Lease {
  id: string;
  connection: Connection;
  inputBound: number;
  outputBound: number;
}

/** What the ledger needs to end a lease. A lost call may have been billed, and is charged as an estimate. */
export interface Charge {
  lease_id: string;
  usage?: Usage;
  lost?: boolean;
}

export type Attempt = { charge: Charge } & (
  { ok: true; reply: Reply; latencyMs: number } | { ok: false; failure: Failure }
);

/**
 * The only way to a model: one attempt under a lease, which the caller must settle with the charge. Never throws.
 * With `onText` the answer is streamed.
 */
export async function callModel(
  lease: Lease,
  request: ChatRequest,
  timeoutSeconds: number,
  onText?: (text: string) => void,
): Promise<Attempt> {
  const { connection } = lease;
  const free = { lease_id: lease.id };
  // The SDK's own time-out ends when the headers arrive.
  const deadline = new AbortController();
  const timer = setTimeout(() => {
    deadline.abort();
  }, timeoutSeconds * 1000);
  const startedAt = performance.now();
  let isGenerating = false;
  try {
    const { completions } = connection.client.chat;
    const options = { signal: deadline.signal, timeout: (timeoutSeconds + 1) * 1000 };
    let body: unknown;
    if (onText) {
      const chunks = await completions.create(
        { ...request, stream: true, stream_options: { include_usage: true } },
        options,
      );
      isGenerating = true;
      body = await collectStream(chunks, onText);
    } else {
      const answer = completions.create(request, options);
      await answer.asResponse();
      // A 200 whose body is cut off has been billed all the same.
      isGenerating = true;
      body = await answer;
      isGenerating = false;
    }
    const latencyMs = Math.round(performance.now() - startedAt);
    const reply = readReply(body);
    const failure = failureInBody(body, connection);
    if (failure) return { ok: false, failure, charge: free };
    if (!reply) throw new Error("it is not a chat completion");
    const sizes = {
      inputBytes: lease.inputBound,
      outputBytes: reply.text.length,
      maxOutput: lease.outputBound,
    };
    const usage = readUsage(isJsonObject(body) ? body.usage : undefined, sizes);
    return { ok: true, reply, latencyMs, charge: { ...free, usage } };
  } catch (thrown) {
    if (!deadline.signal.aborted) {
      return { ok: false, failure: failureOf(thrown, connection), charge: { ...free, lost: isGenerating } };
    }
    const message = `${connection.name} did not answer within ${timeoutSeconds} s.`;
    return { ok: false, failure: { kind: "timeout", message }, charge: { ...free, lost: true } };
  } finally {
    clearTimeout(timer);
  }
}
