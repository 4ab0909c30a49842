import { resolve } from "node:path";
import { asText } from "../../supabase/functions/_shared/domain/datasets/sample-value.ts";
import {
  type Assertion,
  baseType,
  isCode,
  isNegated,
  leavesOf,
  readAssertions,
  type Verdict,
} from "../../supabase/functions/_shared/domain/evaluators/assertions/assertion.ts";
import { scoreAssertions } from "../../supabase/functions/_shared/domain/evaluators/assertions/score-assertions.ts";
import type { Finding } from "../../supabase/functions/_shared/domain/evaluators/checks/check.ts";
import type { ScoredOutput } from "../../supabase/functions/_shared/domain/evaluators/scored-output.ts";
import {
  isJsonNumber,
  isJsonObject,
  stringifyJson,
  tryParseJson,
} from "../../supabase/functions/_shared/domain/exact-json.ts";
import type { RowValues } from "../../supabase/functions/_shared/domain/prompts/prompt.ts";
import { truncate } from "../../supabase/functions/_shared/domain/text.ts";
import { type Language, parseReference } from "./languages.ts";
import type { Callee, CodeAnswer } from "./messages.ts";
import type { ProcessPool } from "./process-pool.ts";

const USUAL_NAMES = { javascript: "default", python: "get_assert" };

export function languageOf(assertion: Assertion): Language {
  return baseType(assertion) === "python" ? "python" : "javascript";
}

export function calleeOf(assertion: Assertion, folder: string): Callee {
  const source = asText(assertion.value);
  const reference = source.startsWith("file://") ? parseReference(source.slice("file://".length)) : undefined;
  return reference
    ? { file: resolve(folder, reference.path), name: reference.name ?? USUAL_NAMES[reference.language] }
    : { source };
}

/** As in promptfoo, code that throws on an output has failed it. */
function verdictOf(assertion: Assertion, answer: CodeAnswer): Verdict {
  const code = `The code ${truncate(asText(assertion.value).trim(), 80)}`;
  if ("thrown" in answer) return { pass: false, score: 0, reason: `${code} threw ${answer.thrown}` };
  const isPython = languageOf(assertion) === "python";
  const { threshold } = assertion;
  const negated = isNegated(assertion);
  // Python may spell its answer out as text.
  const value =
    isPython && typeof answer.value === "string"
      ? tryParseJson(answer.value.replace(/^(true|false)$/i, (word) => word.toLowerCase()))
      : answer.value;
  const reason = `${code} returned ${truncate(stringifyJson(answer.value), 80)}.`;
  if (typeof value === "boolean")
    return { pass: value !== negated, score: Number(value !== negated), reason };
  if (isJsonNumber(value)) {
    const score = Number(value);
    return { pass: (threshold === undefined ? score > 0 : score >= threshold) !== negated, score, reason };
  }
  const {
    pass_,
    pass = pass_,
    score,
    reason: given,
  } = isJsonObject(value) ? value : ({} as Record<string, unknown>);
  if (typeof pass !== "boolean" || !isJsonNumber(score))
    throw new Error(`${reason} It must return true or false, a number, or {pass, score, reason}.`);
  const holds = pass && !(isPython && threshold !== undefined && Number(score) < threshold);
  return { pass: holds !== negated, score: Number(score), reason: asText(given) || reason };
}

/** Scores a row's assertions as the server would, with the results of those that are code. */
export async function scoreWithCode(
  cell: string,
  { output, ...call }: ScoredOutput,
  values: RowValues,
  { pools, folder }: { pools: Record<Language, ProcessPool>; folder: string },
): Promise<Finding> {
  const row = readAssertions(cell);
  const verdicts = new Map<Assertion, Verdict>();
  for (const assertion of leavesOf(row.assert).filter(isCode)) {
    const context = { vars: row.vars ?? values, config: assertion.config };
    verdicts.set(
      assertion,
      verdictOf(
        assertion,
        await pools[languageOf(assertion)].call(calleeOf(assertion, folder), [output, context]),
      ),
    );
  }
  return scoreAssertions(row, { output, call }, verdicts);
}
