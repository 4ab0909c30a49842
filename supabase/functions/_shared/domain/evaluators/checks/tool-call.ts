import { z } from "zod";
import { isJsonObject, stringifyJson, tryParseJson } from "../../exact-json.ts";
import { truncate } from "../../text.ts";
import { acceptedAnswers, answerText, anyOfField, anyOfOption, best } from "./accepted-answers.ts";
import { defineCheck, type Finding, quote } from "./check.ts";
import { sameJson } from "./same-json.ts";

const LONGEST_VALUE = 80;

/** Providers send arguments as JSON text, and an empty one for a tool that takes none. */
const argumentsSchema = z
  .unknown()
  .transform((value) => (typeof value === "string" ? (tryParseJson(value.trim() || "{}") ?? value) : value));
const replySchema = z.object({
  tool_calls: z.array(z.object({ name: z.string(), arguments: argumentsSchema })),
});
// Strict, because a misspelt "arguments" would accept any.
const expectedSchema = z.array(
  z.strictObject({
    id: z.unknown().optional(),
    name: z.string().min(1),
    arguments: argumentsSchema.refine(isJsonObject).optional(),
  }),
);

interface Call {
  name: string;
  /** An expected call without them accepts any. */
  arguments?: unknown;
}

function readExpected(text: string): Call[] {
  const calls = expectedSchema.safeParse([tryParseJson(text)].flat()).data;
  if (calls) return calls;
  throw new Error(
    `The expected value must be a list such as [{"name": "ring", "arguments": {}}], but it is ${quote(text)}.`,
  );
}

function showValue(value: unknown): string {
  return truncate(stringifyJson(value), LONGEST_VALUE);
}

function show(call: Call): string {
  return `${call.name}(${call.arguments === undefined ? "…" : showValue(call.arguments)})`;
}

function fits(expected: Call, given: Call | undefined): boolean {
  if (expected.name !== given?.name) return false;
  return expected.arguments === undefined || sameJson(expected.arguments, given.arguments);
}

function difference({ name, arguments: expected }: Call, { arguments: given }: Call): string {
  if (!isJsonObject(expected) || !isJsonObject(given)) {
    return `The arguments of ${name} are not a JSON object: ${showValue(given)}.`;
  }
  const faults = Object.keys({ ...expected, ...given }).flatMap((key) => {
    if (!Object.hasOwn(given, key)) return `${quote(key)} is missing`;
    if (!Object.hasOwn(expected, key)) return `${quote(key)} is extra`;
    if (sameJson(expected[key], given[key])) return [];
    return `${quote(key)} is ${showValue(given[key])}, not ${showValue(expected[key])}`;
  });
  return `Different arguments for ${name}: ${faults.join("; ")}.`;
}

/** Each given call answers for one expected call only. */
function faultsIn(expected: Call[], given: Call[]): string[] {
  const spare = [...given];
  const take = (test: (call: Call) => boolean): Call | undefined => {
    const index = spare.findIndex(test);
    return index < 0 ? undefined : spare.splice(index, 1)[0];
  };
  // A call that accepts any arguments chooses last.
  const unmatched = expected
    .toSorted((a, b) => Number(a.arguments === undefined) - Number(b.arguments === undefined))
    .filter((wanted) => !take((call) => fits(wanted, call)));
  const faults = unmatched.map((wanted) => {
    const namesake = take(({ name }) => name === wanted.name);
    return namesake ? difference(wanted, namesake) : `Missing call: ${show(wanted)}.`;
  });
  return [...faults, ...spare.map((call) => `Extra call: ${show(call)}.`)];
}

function compare(expected: Call[], given: Call[], order: "any" | "exact"): Finding {
  const faults = faultsIn(expected, given);
  if (faults.length > 0) return { score: 0, reason: faults.join(" ") };
  const made = given.map(show).join(", ");
  if (order === "exact" && !expected.every((call, index) => fits(call, given[index]))) {
    return { score: 0, reason: `Wrong order: expected ${expected.map(show).join(", ")}, but got ${made}.` };
  }
  return { score: 1, reason: `Calls ${made || "no tool"}, as expected.` };
}

export const toolCall = defineCheck({
  label: "Tool calls",
  hint: "The model calls the expected tools with the expected arguments, and no others.",
  example: {
    output: '{"tool_calls": [{"name": "ring", "arguments": {}}]}',
    expected: '[{"name": "ring", "arguments": {}}]',
  },
  isAnswerShape: Array.isArray,
  options: z.strictObject({ order: z.enum(["any", "exact"]).default("any"), ...anyOfOption }),
  fields: {
    order: {
      label: "Order of the calls",
      input: "choice",
      choices: { any: "Any order", exact: "As listed" },
    },
    ...anyOfField,
  },
  needsExpected: () => true,
  scorer:
    (options) =>
    ({ output, expected, toolCalls }) => {
      const given =
        replySchema.safeParse(toolCalls ? { tool_calls: toolCalls } : tryParseJson(output)).data
          ?.tool_calls ?? [];
      const answers = expected.trim() === "[]" ? [expected] : acceptedAnswers(expected, options);
      return best(answers.map((answer) => compare(readExpected(answerText(answer)), given, options.order)));
    },
});
