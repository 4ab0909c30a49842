import type { Charge } from "../_shared/llm/call-model.ts";
import type { Failure } from "../_shared/llm/adapters/shapes.ts";
import type { Outcome } from "./batch.ts";

const BACKOFF_MS = { first: 500, max: 16_000 };

function backoffMs(attempt: number): number {
  const ceiling = Math.min(BACKOFF_MS.max, BACKOFF_MS.first * 2 ** (attempt - 1));
  return Math.round(ceiling * (0.75 + Math.random() / 4));
}

/** What becomes of a job whose call failed. The database ends it after ten attempts. */
export function outcomeOfFailure(
  { kind, message: error, retryAfterMs, stopReason }: Failure,
  attempt: number,
  charge: Charge,
): Outcome {
  if (kind === "quota") return { ...charge, kind: "pause", code: "provider_quota", error };
  if (kind === "key") return { ...charge, kind: "pause", code: "provider_key", error };
  // Each time-out is slow and may be billed, so only a first attempt gets another.
  if (kind === "rejected" || (kind === "timeout" && attempt > 1)) {
    return { ...charge, kind: "failed", error, stop_reason: stopReason };
  }
  return {
    ...charge,
    kind: "retry",
    error,
    delay_ms: retryAfterMs ?? backoffMs(attempt),
    throttled: kind === "rate_limit",
  };
}
