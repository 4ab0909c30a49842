import type Big from "big.js";
import { z } from "zod";
import { isJsonNumber } from "../../exact-json.ts";
import { acceptedAnswers, anyOfOption, answerText, refuseList } from "./accepted-answers.ts";
import { defineCheck, quote } from "./check.ts";
import { DECIMAL_MARKS, type DecimalMark, findNumeral, type Numeral } from "./read-number.ts";

type Reading = Numeral & { value: Big };

function readExpected(answer: unknown, mark: DecimalMark): Reading {
  const text = answerText(answer);
  // A number in a JSON list has a point, whatever the outputs use.
  const { value } = findNumeral(text, "whole", isJsonNumber(answer) ? "." : mark) ?? {};
  if (!value) throw new Error(`The expected value ${quote(text)} is not a number.`);
  return { text: text.trim(), value };
}

function show({ text, value }: Reading): string {
  const plain = Math.abs(value.e) < 50 ? value.toFixed() : value.toString();
  return plain === text ? plain : `${plain} (read from ${quote(text)})`;
}

export const number = defineCheck({
  options: z.strictObject({
    tolerance: z.number().min(0).default(0),
    /** Whether the tolerance is a percentage of the expected value. */
    percent: z.boolean().default(false),
    pick: z.enum(["last", "first", "whole"]).default("last"),
    /** Decides only what can be read both ways, such as 1,250. */
    decimal: z.enum(DECIMAL_MARKS).default("."),
    ...anyOfOption,
  }),
  needsExpected: () => true,
  scorer: (options) => (sample) => {
    const { tolerance, percent, pick, decimal } = options;
    if (!options.any_of) refuseList(sample.expected);
    const accepted = acceptedAnswers(sample.expected, options).map((answer) => readExpected(answer, decimal));
    const found = findNumeral(sample.output, pick, decimal);
    if (!found) {
      const reason = pick === "whole" ? "The output is not a number." : "The output holds no number.";
      return { score: 0, reason };
    }
    const { text, value } = found;
    if (!value) return { score: 0, reason: `${quote(text)} cannot be read as one number.` };

    const isClose = (expected: Reading): boolean => {
      const allowed = percent ? expected.value.abs().times(tolerance).times("0.01") : tolerance;
      return value.minus(expected.value).abs().lte(allowed);
    };
    const close = accepted.find(isClose);
    const relation = tolerance > 0 ? `within ${tolerance}${percent ? "%" : ""} of` : "equal to";
    const verdict = close
      ? `${relation} ${show(close)}`
      : `not ${relation} ${accepted.map(show).join(" or ")}`;
    return { score: Number(close !== undefined), reason: `${show({ text, value })} is ${verdict}.` };
  },
});
