import { z } from "zod";
import { acceptedAnswers, answerText, anyOfOption, refuseList } from "./accepted-answers.ts";
import { defineCheck, quote } from "./check.ts";
import { includesText, textOptions } from "./normalise.ts";

export const contains = defineCheck({
  options: textOptions.extend({
    /** The row's expected value when blank. */
    text: z.string().max(10_000).default(""),
    negate: z.boolean().default(false),
    ...anyOfOption,
  }),
  needsExpected: ({ text }) => text.trim() === "",
  scorer:
    (options) =>
    ({ output, expected }) => {
      const hasText = options.text.trim() !== "";
      const wanted = acceptedAnswers(hasText ? options.text : expected, options).map(answerText);
      const found = wanted.find(includesText(output, options));
      if (found !== undefined) return { score: Number(!options.negate), reason: `Contains ${quote(found)}.` };
      if (!hasText && !options.any_of) refuseList(expected, output);
      return { score: Number(options.negate), reason: `Does not contain ${wanted.map(quote).join(" or ")}.` };
    },
});
