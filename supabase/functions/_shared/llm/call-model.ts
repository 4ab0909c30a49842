import type { Connection } from "./connection.ts";
import { adapterFor } from "./dialect.ts";
import type { Failure, ChatRequest } from "./adapters/shapes.ts";
import { brokenOff, failureInBody, failureOf, unreadable } from "./failure.ts";
import { type Received, receive } from "./receive.ts";
import { BROKEN_OFF, type Reply, STOPPED } from "./reply.ts";
import { estimateUsage, type Usage } from "./usage.ts";
import { freeBody, requestBody, type WholeRequest } from "./request-body.ts";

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
  | { ok: true; reply: Reply; latencyMs: number }
  | { ok: false; failure: Failure }
);

const STREAMED = { stream: true, stream_options: { include_usage: true } };

function mayReason(request: ChatRequest): boolean {
  return "reasoning" in request || (request.reasoning_effort ?? "none") !== "none";
}

/** A 200 has been billed, whatever it holds. The exception is an error that came before any of the answer. */
function attemptOf(lease: Lease, request: ChatRequest, received: Received, latencyMs: number): Attempt {
  const { id: lease_id, connection } = lease;
  const { usage } = received;
  if (!received.ok) {
    const charge = usage ? { lease_id, usage } : { lease_id, lost: true };
    return { ok: false, failure: unreadable(received.problem, connection), charge };
  }
  const { completion, reply } = received;
  const written = reply.text.length + reply.thinking.length;
  if (completion.error && written === 0 && reply.stopReason === "error") {
    return { ok: false, failure: failureInBody(completion.error, connection), charge: { lease_id, usage } };
  }
  const sizes = { inputBytes: lease.inputBound, outputBytes: written, maxOutput: lease.outputBound };
  // The size of a stopped answer says nothing of the reasoning before it.
  const isUnknown = !usage && reply.stopReason === STOPPED && mayReason(request);
  const charge = isUnknown ? { lease_id, lost: true } : { lease_id, usage: usage ?? estimateUsage(sizes) };
  return BROKEN_OFF.includes(reply.stopReason)
    ? { ok: false, failure: brokenOff(reply.stopReason, completion, connection), charge }
    : { ok: true, reply, latencyMs, charge };
}

/**
 * The only way to a model: one attempt under a lease, which the caller must settle with the charge. Never throws.
 * With `onText` the answer is streamed.
 */
export async function callModel(
  lease: Lease,
  request: WholeRequest,
  timeoutSeconds: number,
  onText?: (text: string) => void,
): Promise<Attempt> {
  const { id: lease_id, connection } = lease;
  const deadline = new AbortController();
  const timer = setTimeout(() => {
    deadline.abort();
  }, timeoutSeconds * 1000);
  const startedAt = performance.now();
  const body = requestBody(request, onText && STREAMED);
  try {
    const response = await connection.client.sendChat(body, deadline.signal);
    const received = await receive(response, adapterFor(connection, request.model), onText, deadline.signal);
    if (!received.ok) deadline.signal.throwIfAborted();
    return attemptOf(lease, request, received, Math.round(performance.now() - startedAt));
  } catch (thrown) {
    if (!deadline.signal.aborted) {
      return { ok: false, failure: failureOf(thrown, connection), charge: { lease_id, lost: false } };
    }
    const message = `${connection.name} did not answer within ${timeoutSeconds} s.`;
    return { ok: false, failure: { kind: "timeout", message }, charge: { lease_id, lost: true } };
  } finally {
    clearTimeout(timer);
    freeBody(body);
  }
}
