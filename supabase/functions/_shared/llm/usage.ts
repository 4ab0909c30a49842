import { z } from "zod";
import { BYTES_PER_TOKEN } from "../domain/models/input-size.ts";

/** Cached and cache-write tokens are parts of the input, and reasoning tokens are part of the output. */
export interface Usage {
  input: number;
  cached: number;
  cache_write: number;
  output: number;
  reasoning: number;
  estimated: boolean;
  /** Dollars, where the provider says what the call cost. */
  invoiced?: number;
}

const tokens = z.number().int().min(0).max(1_000_000_000);
const detail = tokens.catch(0);

const usageSchema = z.object({
  prompt_tokens: tokens,
  completion_tokens: tokens,
  total_tokens: detail,
  cost: z.number().min(0).max(10_000).optional().catch(undefined),
  prompt_tokens_details: z.object({ cached_tokens: detail, cache_write_tokens: detail }).nullish(),
  completion_tokens_details: z.object({ reasoning_tokens: detail }).nullish(),
});
const reportSchema = z.object({ usage: usageSchema });

/** A provider that reports no usage has still billed the call. */
export function estimateUsage(sizes: { inputBytes: number; outputBytes: number; maxOutput: number }): Usage {
  const input = Math.ceil(sizes.inputBytes / BYTES_PER_TOKEN);
  const output = Math.min(sizes.maxOutput, Math.ceil(sizes.outputBytes / BYTES_PER_TOKEN));
  return { input, cached: 0, cache_write: 0, output, reasoning: 0, estimated: true };
}

/** The usage that a body or a chunk reports. */
export function readUsage(body: unknown, reportsCost = false): Usage | undefined {
  const usage = reportSchema.safeParse(body).data?.usage;
  if (!usage) return undefined;
  const input = usage.prompt_tokens;
  const cached = Math.min(input, usage.prompt_tokens_details?.cached_tokens ?? 0);
  // Gemini bills thinking as output, but may count it in the total alone.
  const output = Math.max(usage.completion_tokens, usage.total_tokens - input);
  const reasoning = Math.max(
    usage.completion_tokens_details?.reasoning_tokens ?? 0,
    output - usage.completion_tokens,
  );
  return {
    input,
    cached,
    cache_write: Math.min(input - cached, usage.prompt_tokens_details?.cache_write_tokens ?? 0),
    output,
    reasoning: Math.min(output, reasoning),
    estimated: false,
    ...(reportsCost && { invoiced: usage.cost }),
  };
}

export function addUsage(one: Usage, other: Usage): Usage {
  return {
    input: one.input + other.input,
    cached: one.cached + other.cached,
    cache_write: one.cache_write + other.cache_write,
    output: one.output + other.output,
    reasoning: one.reasoning + other.reasoning,
    estimated: one.estimated || other.estimated,
  };
}
