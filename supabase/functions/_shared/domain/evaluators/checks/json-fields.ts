import { compareNumbers, isJsonNumber, isJsonObject, parseJson, stringifyJson } from "../../exact-json.ts";
import { truncate } from "../../text.ts";
import {
  acceptedAnswers,
  ANY_OF_ADVICE,
  answerText,
  anyOfField,
  anyOfOption,
  best,
} from "./accepted-answers.ts";
import { defineCheck, type Finding, quote } from "./check.ts";
import { equalsValue, type ValueOptions, valueFields, valueOptions } from "./normalise.ts";
import { jsonOptionFields, jsonOptions, scoreJson } from "./read-json.ts";

interface Field {
  path: string;
  expected: unknown;
  given: unknown;
}

const NAMED_FIELDS = 8;
const LONGEST_VALUE = 40;

function member(value: unknown, key: string): unknown {
  return isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

function hasFields(value: unknown): value is Record<string, unknown> {
  return isJsonObject(value) && Object.keys(value).length > 0;
}

/** A nested object's fields count one by one. A list is one field. */
function pairFields(expected: Record<string, unknown>, given: unknown, prefix = ""): Field[] {
  return Object.entries(expected).flatMap(([key, value]) =>
    hasFields(value)
      ? pairFields(value, member(given, key), `${prefix}${key}.`)
      : [{ path: prefix + key, expected: value, given: member(given, key) }],
  );
}

function agrees(expected: unknown, given: unknown, options: ValueOptions): boolean {
  if (Array.isArray(expected)) {
    const sameLength = Array.isArray(given) && given.length === expected.length;
    return sameLength && expected.every((item, index) => agrees(item, given[index], options));
  }
  if (isJsonObject(expected)) {
    const entries = Object.entries(expected);
    return isJsonObject(given) && entries.every(([key, value]) => agrees(value, member(given, key), options));
  }
  if (isJsonNumber(expected) && isJsonNumber(given)) return compareNumbers(expected, given) === 0;
  const isText = (value: unknown): boolean =>
    typeof value === "string" || (isJsonNumber(value) && options.ignore_number_format);
  if (!isText(expected) || !isText(given)) return expected === given;
  return equalsValue(answerText(given), options)(answerText(expected));
}

function describe({ path, expected, given }: Field): string {
  const show = (value: unknown): string => truncate(stringifyJson(value), LONGEST_VALUE);
  return `${quote(path)} ${given === undefined ? "is missing" : `is ${show(given)}, not ${show(expected)}`}`;
}

function readExpected(text: string): Record<string, unknown> {
  const problem = `The expected value must be a JSON object with at least one field, but it is ${quote(text)}.`;
  let value: unknown;
  try {
    value = parseJson(text);
  } catch (error) {
    throw new Error(problem, { cause: error });
  }
  if (Array.isArray(value) && value.some(hasFields)) {
    throw new Error(`${problem} ${ANY_OF_ADVICE}`);
  }
  if (!hasFields(value)) throw new Error(problem);
  return value;
}

function compare(expected: Record<string, unknown>, given: unknown, options: ValueOptions): Finding {
  const fields = pairFields(expected, given);
  const wrong = fields.filter((field) => !agrees(field.expected, field.given, options));
  const wrongPaths = new Set(wrong.map(({ path }) => path));
  const right = fields.length - wrong.length;
  const named = wrong.slice(0, NAMED_FIELDS).map(describe);
  if (wrong.length > NAMED_FIELDS) named.push(`${wrong.length - NAMED_FIELDS} more differ`);
  const details = named.length > 0 ? ` ${named.join("; ")}.` : "";
  return {
    score: right / fields.length,
    reason: `${right} of ${fields.length} fields match.${details}`,
    fields: Object.fromEntries(fields.map(({ path }) => [path, !wrongPaths.has(path)])),
  };
}

export const jsonFields = defineCheck({
  label: "JSON fields",
  hint: "The share of the expected object's fields that the output gets right.",
  // One wrong field should show among the failures.
  passThreshold: 1,
  isAnswerShape: isJsonObject,
  options: valueOptions.extend({ ...jsonOptions.shape, ...anyOfOption }),
  fields: { ...valueFields, ...jsonOptionFields, ...anyOfField },
  needsExpected: () => true,
  scorer: (options) => (sample) => {
    const accepted = acceptedAnswers(sample.expected, options).map(answerText).map(readExpected);
    const against = (given: unknown): Finding =>
      best(accepted.map((expected) => compare(expected, given, options)));
    // An output that is not JSON has every field wrong.
    return { fields: against(undefined).fields, ...scoreJson(sample.output, options, against) };
  },
});
