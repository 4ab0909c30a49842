import { cleanText, messageOf, truncate } from "../../text.ts";
import { splitThinking } from "../../models/thinking.ts";
import type { Finding, Sample } from "./check.ts";
import { findCheck } from "./registry.ts";

export type CheckResult = ({ ok: true } & Finding) | { ok: false; problem: string };

const LONGEST_REASON = 1000;
const LONGEST_LABEL = 200;
const MOST_FIELDS = 200;

function storable(text: string, max: number): string {
  return cleanText(truncate(text, max));
}

function failure(problem: string): CheckResult {
  return { ok: false, problem: storable(problem, LONGEST_REASON) };
}

/** Scores an output without a model. A wrong output is 0; what leaves the score in doubt is a problem. */
export function runCheck(
  kpi: { type: string; options: Record<string, unknown> },
  sample: Sample,
): CheckResult {
  const check = findCheck(kpi.type)?.configure(kpi.options);
  if (!check) return failure(`"${kpi.type}" is not a check.`);
  if (!check.ok) return failure(check.problem);
  const expected = sample.expected ?? "";
  if (check.needsExpected && expected.trim() === "") return failure("This row has no expected value.");
  // An output that was pasted, imported or stored long ago may still hold its thinking.
  const { answer, isUnclosed } = splitThinking(sample.output);
  if (isUnclosed) return failure("The answer was cut off: its <think> block never ends. Raise max tokens.");
  try {
    const { score, reason, labels, fields } = check.score({ ...sample, output: answer, expected });
    const result = { ok: true as const, score, reason: storable(reason, LONGEST_REASON) };
    if (fields) {
      const kept = Object.entries(fields).slice(0, MOST_FIELDS);
      return {
        ...result,
        fields: Object.fromEntries(kept.map(([path, isRight]) => [storable(path, LONGEST_LABEL), isRight])),
      };
    }
    if (!labels) return result;
    return {
      ...result,
      labels: {
        expected: storable(labels.expected, LONGEST_LABEL),
        given: storable(labels.given, LONGEST_LABEL),
      },
    };
  } catch (error) {
    return failure(messageOf(error));
  }
}
