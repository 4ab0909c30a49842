import { asText } from "../../supabase/functions/_shared/domain/datasets/sample-value.ts";
import type { Finding } from "../../supabase/functions/_shared/domain/evaluators/checks/check.ts";
import {
  isJsonNumber,
  isJsonObject,
  stringifyJson,
} from "../../supabase/functions/_shared/domain/exact-json.ts";
import { LIMITS } from "../../supabase/functions/_shared/domain/limits.ts";

export interface TargetAnswer {
  output: string;
  context?: string;
  cost?: number;
}

/** Not cut short here, where half a secret could be left. */
function shown(value: unknown): string {
  return value === undefined || value === null ? "nothing" : stringifyJson(value);
}

function withinLimit(name: string, text: string): string {
  if (Buffer.byteLength(text) <= LIMITS.cellBytes) return text;
  throw new Error(`Its ${name} is over the limit of ${LIMITS.cellBytes / 2 ** 20} MB.`);
}

function costOf(value: unknown): number | undefined {
  if (value === undefined || value === null) return undefined;
  const dollars = isJsonNumber(value) ? Number(value) : NaN;
  if (dollars >= 0 && dollars <= LIMITS.runCapDollars) return dollars;
  throw new Error(`Its cost must be a number of dollars, and is ${shown(value)}.`);
}

/** What a target returned: text, or `{output, context, cost}`. */
export function readTargetAnswer(value: unknown): TargetAnswer {
  const { output, context, cost } = isJsonObject(value) ? value : { output: value };
  if (output === undefined || output === null || Array.isArray(value))
    throw new Error(`It must return text or {output, context, cost}, and returned ${shown(value)}.`);
  const passages =
    context === undefined || context === null ? undefined : [context].flat().map(asText).join("\n\n");
  return {
    output: withinLimit("output", asText(output)),
    context: passages && withinLimit("context", passages),
    cost: costOf(cost),
  };
}

/** What an evaluator returned. A score out of range is an error, and is never clamped. */
export function readCodeScore(value: unknown): Finding {
  const { score, reason } = isJsonObject(value) ? value : { score: value };
  const number = typeof score === "boolean" || isJsonNumber(score) ? Number(score) : NaN;
  if (number >= 0 && number <= 1)
    return { score: number, reason: asText(reason) || `The function returned ${shown(score)}.` };
  throw new Error(
    `It must return true or false, a number from 0 to 1, or {score, reason}, and returned ${shown(value)}.`,
  );
}
