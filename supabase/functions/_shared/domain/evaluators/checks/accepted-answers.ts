import { z } from "zod";
import { isJsonObject, stringifyJson, tryParseJson } from "../../exact-json.ts";
import { type Finding, flag, quote } from "./check.ts";

export const anyOfOption = { any_of: z.boolean().default(false) };
export const anyOfField = { any_of: flag("Accept any answer in a list") };
export const ANY_OF_ADVICE = `To accept any of its items, turn on "${anyOfField.any_of.label}" (any_of).`;

const BRACKETED = /^\[.*\]$/s;
const QUOTED = /"(?:[^"\\]|\\.)*(?:"|$)|'((?:[^'\\]|\\.)*)(?:'|$)/gs;

const isScalar = (item: unknown): boolean => !isJsonObject(item) && !Array.isArray(item);

/** pandas writes a column of lists to CSV as Python prints them: ['Rome', 'Roma']. */
function withJsonQuotes(text: string): string {
  return text.replace(QUOTED, (found, single: string | undefined) => {
    if (single === undefined) return found;
    return `"${single.replace(/\\.|"/gs, (piece) => ({ '"': '\\"', "\\'": "'" })[piece] ?? piece)}"`;
  });
}

export function readList(text: string): unknown[] | undefined {
  const list = BRACKETED.test(text.trim()) ? tryParseJson(withJsonQuotes(text.trim())) : undefined;
  return Array.isArray(list) ? list : undefined;
}

export function answerText(answer: unknown): string {
  return typeof answer === "string" ? answer : stringifyJson(answer);
}

function isAnswer(item: unknown): boolean {
  return item !== null && answerText(item).trim() !== "";
}

/** Whether a cell looks like several answers of this shape. */
export function isAnswerList(text: string, isAnswerShape = isScalar): boolean {
  const list = readList(text) ?? [];
  return list.length > 0 && list.every(isAnswerShape);
}

/** With `any_of`, the items of a list. A cell that is no list is the only answer. */
export function acceptedAnswers(text: string, options: { any_of: boolean }): unknown[] {
  if (!options.any_of || !BRACKETED.test(text.trim())) return [text];
  const list = readList(text);
  if (!list) throw new Error(`The accepted answers ${quote(text)} are not a list such as ["Rome", "Roma"].`);
  const answers = list.filter(isAnswer);
  if (answers.length === 0) throw new Error("This row's list of accepted answers is empty.");
  return answers;
}

/**
 * What to add to the reason for a miss, when the expected text is a list and `any_of` is off. It throws if the output
 * matches an item, because a 0 would then blame the model for a setting. Any other miss is a real one, and counts.
 */
export function listNote(
  expected: string,
  options: { any_of: boolean },
  matches: (item: unknown) => boolean,
): string {
  if (options.any_of || !isAnswerList(expected)) return "";
  if (readList(expected)?.filter(isAnswer).some(matches)) {
    throw new Error(
      `The expected value ${quote(expected)} is a list, and the output matches an item. ${ANY_OF_ADVICE}`,
    );
  }
  return ` The expected value is a list, and was compared as a whole. ${ANY_OF_ADVICE}`;
}

/** The highest score; of equals, the first. */
export function best(findings: Finding[]): Finding {
  return findings.reduce((leader, finding) => (finding.score > leader.score ? finding : leader));
}
