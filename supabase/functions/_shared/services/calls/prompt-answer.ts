import { OUT_OF_STEPS } from "../../domain/conversations/steps.ts";
import { tryParseJson } from "../../domain/exact-json.ts";
import type { PromptAnswer } from "../../contract/serving/prompt-answer.ts";
import type { ResponseFormat } from "../../domain/prompts/prompt.ts";
import type { Answer } from "./single-call.ts";

export function toPromptAnswer(
  { text, thinking, toolCalls, usage, cost, latencyMs, stopReason, simulated, transcript }: Answer,
  prompt: { model: string; response_format: ResponseFormat },
): PromptAnswer {
  const isJson =
    prompt.response_format !== "text" || stopReason === "tool_calls" || stopReason === OUT_OF_STEPS;
  return {
    output: text,
    thinking: thinking || null,
    ...(toolCalls.length > 0 && { tool_calls: toolCalls }),
    parsed: isJson ? (tryParseJson(text) ?? null) : null,
    model: prompt.model,
    usage: usage
      ? {
          input_tokens: usage.input,
          cached_tokens: usage.cached,
          output_tokens: usage.output,
          reasoning_tokens: usage.reasoning,
          estimated: usage.estimated,
        }
      : null,
    cost,
    latency_ms: latencyMs,
    stop_reason: stopReason,
    simulated,
    ...(transcript && { transcript }),
  };
}
