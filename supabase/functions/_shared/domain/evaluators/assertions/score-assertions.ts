import { formatPercent } from "../../format.ts";
import { messageOf } from "../../text.ts";
import type { Finding, Sample } from "../checks/check.ts";
import {
  type Assertion,
  baseType,
  isCode,
  isNegated,
  type RowAssertions,
  SET,
  type Verdict,
} from "./assertion.ts";
import { type Rule, RULES } from "./rules.ts";

/** What `assay eval` found by running the assertions that are code. */
export type CodeVerdicts = ReadonlyMap<Assertion, Verdict>;

/** Throws when the assertion cannot work, whatever the output. */
export function ruleOf(assertion: Assertion): Rule {
  const makeRule = RULES.get(baseType(assertion));
  if (!makeRule) throw new Error(`There is no assertion of the type "${assertion.type}".`);
  try {
    return makeRule(assertion);
  } catch (cause) {
    throw new Error(`The assertion "${assertion.type}" cannot be used. ${messageOf(cause)}`, { cause });
  }
}

function verdictOf(assertion: Assertion, sample: Sample, ofCode: CodeVerdicts): Verdict {
  if (assertion.type === SET)
    return combine({ ...assertion, assert: assertion.assert ?? [] }, sample, ofCode);
  if (isCode(assertion)) {
    const verdict = ofCode.get(assertion);
    if (!verdict) throw new Error(`Only assay eval can run an assertion in ${baseType(assertion)}.`);
    return verdict;
  }
  const { wish, holds } = ruleOf(assertion);
  const pass = holds(sample.output, sample.call ?? {}) !== isNegated(assertion);
  return { pass, score: Number(pass), reason: `It must ${isNegated(assertion) ? "not " : ""}${wish}.` };
}

function combine({ assert, threshold }: RowAssertions, sample: Sample, ofCode: CodeVerdicts): Verdict {
  const parts = assert.map((assertion) => ({
    weight: 1,
    ...assertion,
    ...verdictOf(assertion, sample, ofCode),
  }));
  const weights = parts.reduce((sum, { weight }) => sum + weight, 0);
  const score = weights > 0 ? parts.reduce((sum, part) => sum + part.score * part.weight, 0) / weights : 0;
  // One with no weight is only watched, unless it is a set.
  const failures = parts
    .filter(({ pass, weight, type }) => !pass && (weight > 0 || type === SET))
    .map(({ metric, reason }) => (metric ? `${metric}: ${reason}` : reason));
  if (threshold === undefined) {
    const allHold = parts.length === 1 ? "The assertion holds." : `All ${parts.length} assertions hold.`;
    return { pass: failures.length === 0, score, reason: failures.join(" ") || allHold };
  }
  const pass = score >= threshold;
  const standing = `The assertions score ${formatPercent(score)}, ${pass ? "which reaches" : "below"} ${formatPercent(threshold)}.`;
  return { pass, score, reason: [standing, ...failures].join(" ") };
}

/** A row passes or fails as a whole, so a run's mean is its pass rate. */
export function scoreAssertions(
  row: RowAssertions,
  sample: Sample,
  ofCode: CodeVerdicts = new Map(),
): Finding {
  if (row.assert.length === 0) return { score: 1, reason: "The row has no assertions." };
  const { pass, reason } = combine(row, sample, ofCode);
  return { score: Number(pass), reason };
}
