import type { EvaluatorType } from "@domain/evaluators/evaluator.ts";
import { isJsonObject, stringifyJson } from "@domain/exact-json.ts";
import type { EvaluatorInput } from "@/data/evaluators/mutations.ts";

export type OptionField = { name: string; label: string } & (
  | { input: "flag" | "count" | "amount" }
  | { input: "line" | "code"; placeholder: string; extra: string }
  | { input: "choice"; choices: Record<string, string> }
);

interface EvaluatorKind {
  label: string;
  hint: string;
  /** Where the form of the two is not obvious. */
  example?: { output: string; expected: string };
  fields: OptionField[];
}

const flag = (name: string, label: string): OptionField => ({ name, label, input: "flag" });
const IGNORE_CASE = flag("ignore_case", "Ignore case");
const TEXT_FLAGS = [IGNORE_CASE, flag("ignore_spacing", "Ignore spacing")];
const VALUE_FLAGS = [...TEXT_FLAGS, flag("ignore_number_format", "Ignore number format")];
const ALLOW_FENCE = flag("allow_code_fence", "Allow a code fence");
const ANY_OF = flag("any_of", "Accept any answer in a list");

export const KINDS: Record<EvaluatorType, EvaluatorKind> = {
  judge: {
    label: "Model judge",
    hint: "A model scores the output against your goal, and gives its reason.",
    fields: [],
  },
  exact: {
    label: "Exact match",
    hint: "The output equals the expected answer.",
    fields: [...VALUE_FLAGS, ANY_OF],
  },
  contains: {
    label: "Contains",
    hint: "Looks for a text, or the expected answer, in the output.",
    fields: [
      {
        name: "text",
        label: "Text",
        input: "line",
        placeholder: "refund",
        extra: "{column} is filled from each sample. Leave it blank to look for the expected answer.",
      },
      ...TEXT_FLAGS,
      flag("negate", "Must not contain it"),
      ANY_OF,
    ],
  },
  regex: {
    label: "Regular expression",
    hint: "Looks for a pattern in the output.",
    fields: [
      {
        name: "pattern",
        label: "Pattern",
        input: "line",
        placeholder: "^ORD-\\d{6}$",
        extra: "Use ^ and $ to match the whole output. No lookarounds or backreferences.",
      },
      IGNORE_CASE,
      flag("negate", "Must not match"),
    ],
  },
  json: { label: "Valid JSON", hint: "The whole output parses as JSON.", fields: [ALLOW_FENCE] },
  schema: {
    label: "Matches the schema",
    hint: "The output is JSON that fits a JSON Schema.",
    fields: [
      {
        name: "schema",
        label: "JSON Schema",
        input: "code",
        placeholder: '{ "type": "object", "required": ["answer"] }',
        extra: "Leave it blank to use each prompt's response schema.",
      },
      ALLOW_FENCE,
    ],
  },
  json_fields: {
    label: "JSON fields",
    hint: "The share of the expected object's fields that the output gets right.",
    fields: [...VALUE_FLAGS, ALLOW_FENCE, ANY_OF],
  },
  number: {
    label: "Number",
    hint: "A number in the output is within a tolerance of the expected one.",
    fields: [
      {
        name: "pick",
        label: "Read",
        input: "choice",
        choices: { last: "The last number", first: "The first number", whole: "The whole output" },
      },
      {
        name: "decimal",
        label: "Decimal mark",
        input: "choice",
        choices: { ".": "Point (1,250 is 1250)", ",": "Comma (1.250 is 1250)" },
      },
      { name: "tolerance", label: "Tolerance", input: "amount" },
      flag("percent", "Tolerance in percent"),
      ANY_OF,
    ],
  },
  length: {
    label: "Length",
    hint: "The output is neither too short nor too long.",
    fields: [
      { name: "min", label: "Minimum", input: "count" },
      { name: "max", label: "Maximum", input: "count" },
      {
        name: "unit",
        label: "Unit",
        input: "choice",
        choices: { characters: "Characters", words: "Words", lines: "Lines" },
      },
    ],
  },
  tool_call: {
    label: "Tool calls",
    hint: "The model calls the expected tools with the expected arguments, and no others.",
    example: {
      output: '{"tool_calls": [{"name": "ring", "arguments": {}}]}',
      expected: '[{"name": "ring", "arguments": {}}]',
    },
    fields: [
      {
        name: "order",
        label: "Order of the calls",
        input: "choice",
        choices: { any: "Any order", exact: "As listed" },
      },
      ANY_OF,
    ],
  },
};

/** The table's constraints allow only the known types, and only an object of options. */
export function checkOf({ type, options }: EvaluatorInput): {
  type: EvaluatorType;
  options: Record<string, unknown>;
} {
  return { type: type as EvaluatorType, options: isJsonObject(options) ? options : {} };
}

/** An option as a form shows it: the API also takes a schema as an object. */
export function optionText(value: unknown): string {
  return typeof value === "string" ? value : stringifyJson(value, 2);
}
