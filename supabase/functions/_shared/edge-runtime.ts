import { createRuntime, type Runtime } from "./runtime.ts";

declare const EdgeRuntime: { waitUntil(work: Promise<unknown>): void };

/** The runtime of a function that Supabase hosts. */
export function edgeRuntime(): Runtime {
  const stop = new AbortController();
  addEventListener("beforeunload", () => stop.abort());
  return createRuntime(Deno.env.toObject(), (work) => EdgeRuntime.waitUntil(work), stop.signal);
}
