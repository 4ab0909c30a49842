import { z } from "zod";
import { acceptedAnswers, answerText, anyOfField, anyOfOption, listNote } from "./accepted-answers.ts";
import { defineCheck, flag, quote } from "./check.ts";
import { includesText, textFields, textOptions } from "./normalise.ts";

const HOLDS_A_LIST = /^\s*(?:```\w*\s*)?\[|\[\s*["']/;
const CITATION = /^\s*\[\d+\]\s*$/;

export const contains = defineCheck({
  label: "Contains",
  hint: "Looks for a text, or the expected answer, in the output.",
  options: textOptions.extend({
    /** The row's expected value when blank. */
    text: z.string().max(10_000).default(""),
    negate: z.boolean().default(false),
    ...anyOfOption,
  }),
  fields: {
    text: {
      label: "Text",
      input: "line",
      placeholder: "refund",
      extra: "{column} is filled from each sample. Leave it blank to look for the expected answer.",
    },
    ...textFields,
    negate: flag("Must not contain it"),
    ...anyOfField,
  },
  needsExpected: ({ text }) => text.trim() === "",
  scorer:
    (options) =>
    ({ output, expected }) => {
      const text = options.text.trim() === "" ? expected : options.text;
      const wanted = acceptedAnswers(text, options).map(answerText);
      const isInOutput = includesText(output, options);
      const found = wanted.find(isInOutput);
      if (found !== undefined) return { score: Number(!options.negate), reason: `Contains ${quote(found)}.` };
      // The 1 of "1991" is no sign that [1] meant a choice of answers, nor is an item in an output's own list.
      const isMeantWhole = CITATION.test(text) || HOLDS_A_LIST.test(output);
      const note = listNote(text, options, (item) => !isMeantWhole && isInOutput(answerText(item)));
      return {
        score: Number(options.negate),
        reason: `Does not contain ${wanted.map(quote).join(" or ")}.${note}`,
      };
    },
});
