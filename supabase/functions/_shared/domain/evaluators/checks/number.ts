// @ts-types="npm:@types/big.js@7.0.0"
import type Big from "big.js";
import { z } from "zod";
import { isJsonNumber } from "../../exact-json.ts";
import {
  acceptedAnswers,
  anyOfField,
  anyOfOption,
  answerText,
  isAnswerList,
  listNote,
} from "./accepted-answers.ts";
import { defineCheck, type Finding, flag, quote } from "./check.ts";
import { DECIMAL_MARKS, type DecimalMark, findNumeral, type Numeral } from "./read-number.ts";

const numberOptions = z.strictObject({
  tolerance: z.number().min(0).default(0),
  /** Whether the tolerance is a percentage of the expected value. */
  percent: z.boolean().default(false),
  pick: z.enum(["last", "first", "whole"]).default("last"),
  /** Decides only what can be read both ways, such as 1,250. */
  decimal: z.enum(DECIMAL_MARKS).default("."),
  ...anyOfOption,
});
type Options = z.infer<typeof numberOptions>;

type Reading = Numeral & { value: Big };
/** `otherValue` is the less likely way to read it. */
type Expected = Reading & { otherValue?: Big };

const POINT_OR_THOUSANDS = /^-?[1-9]\d{0,2}\.\d{3}$/;

function readExpected(answer: unknown, mark: DecimalMark): Expected {
  const text = answerText(answer).trim();
  // A number in a JSON list has a point, whatever the outputs use.
  const ownMark = isJsonNumber(answer) ? "." : mark;
  const { value, unscaled } = findNumeral(text, "whole", ownMark) ?? {};
  if (!value) throw new Error(`The expected value ${quote(text)} is not a number.`);
  if (ownMark === "." || !POINT_OR_THOUSANDS.test(text)) return { text, value, unscaled };
  // So has a cell from a workbook or a JSON file, but a program seldom ends a fraction in 0.
  const withPoint = value.div(1000);
  return text.endsWith("0")
    ? { text, value, otherValue: withPoint }
    : { text, value: withPoint, otherValue: value };
}

function show({ text, value }: Reading): string {
  const plain = Math.abs(value.e) < 50 ? value.toFixed() : value.toString();
  return plain === text ? plain : `${plain} (read from ${quote(text)})`;
}

function isClose(
  given: Big | undefined,
  expected: Big | undefined,
  { tolerance, percent }: Options,
): boolean {
  if (!given || !expected) return false;
  const allowed = percent ? expected.abs().times(tolerance).times("0.01") : tolerance;
  return given.minus(expected).abs().lte(allowed);
}

function compare(given: Reading, accepted: Expected[], options: Options): Finding {
  const { tolerance, percent } = options;
  const relation = tolerance > 0 ? `within ${tolerance}${percent ? "%" : ""} of` : "equal to";
  const close = accepted.find(({ value }) => isClose(given.value, value, options));
  if (close) {
    const note = close.otherValue
      ? ` The expected ${quote(close.text)} could also mean ${close.otherValue.toFixed()}.`
      : "";
    return { score: 1, reason: `${show(given)} is ${relation} ${show(close)}.${note}` };
  }

  const unclear = accepted.find(({ otherValue }) => isClose(given.value, otherValue, options));
  if (unclear) {
    const { text } = unclear;
    if (given.text.endsWith(text)) return { score: 1, reason: `${quote(text)} is written as expected.` };
    const spellings = `${text.replace(".", ",")} or ${text.replace(".", "")}`;
    throw new Error(
      `The expected value ${quote(text)} can be read in two ways, and the score depends on which. Write it as ${spellings}.`,
    );
  }

  const inUnits = accepted.find(
    ({ value, unscaled }) => !unscaled && isClose(given.unscaled, value, options),
  );
  if (inUnits) {
    const verdict = `${quote(given.text)} is ${relation} ${show(inUnits)} if the question asks for that unit`;
    return {
      score: 1,
      reason: `Ambiguous: ${verdict}, which is assumed. In full it is ${given.value.toFixed()}.`,
    };
  }
  const lacksUnit =
    !given.unscaled && accepted.some(({ unscaled }) => isClose(given.value, unscaled, options));
  const note = lacksUnit
    ? " Ambiguous: if the question names the unit, leave it out of the expected value."
    : "";
  return { score: 0, reason: `${show(given)} is not ${relation} ${accepted.map(show).join(" or ")}.${note}` };
}

function scoreNumber(output: string, accepted: Expected[], options: Options): Finding {
  const found = findNumeral(output, options.pick, options.decimal);
  if (!found) {
    const reason = options.pick === "whole" ? "The output is not a number." : "The output holds no number.";
    return { score: 0, reason };
  }
  const { text, value } = found;
  if (!value) return { score: 0, reason: `${quote(text)} cannot be read as one number.` };
  return compare({ ...found, value }, accepted, options);
}

export const number = defineCheck({
  label: "Number",
  hint: "A number in the output is within a tolerance of the expected one.",
  options: numberOptions,
  fields: {
    pick: {
      label: "Read",
      input: "choice",
      choices: { last: "The last number", first: "The first number", whole: "The whole output" },
    },
    decimal: {
      label: "Decimal mark",
      input: "choice",
      choices: { ".": "Point (1,250 is 1250)", ",": "Comma (1.250 is 1250)" },
    },
    tolerance: { label: "Tolerance", input: "amount" },
    percent: flag("Tolerance in percent"),
    ...anyOfField,
  },
  needsExpected: () => true,
  scorer:
    (options) =>
    ({ output, expected }) => {
      const answers = acceptedAnswers(expected, { any_of: options.any_of || isAnswerList(expected) });
      const accepted = answers.map((answer) => readExpected(answer, options.decimal));
      const { score, reason } = scoreNumber(output, accepted, options);
      return { score, reason: reason + listNote(expected, options, () => score === 1) };
    },
});
