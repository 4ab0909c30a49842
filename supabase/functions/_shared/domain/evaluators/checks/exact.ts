import { acceptedAnswers, answerText, anyOfField, anyOfOption, listNote } from "./accepted-answers.ts";
import { defineCheck, quote } from "./check.ts";
import { equalsValue, normaliseValue, valueFields, valueOptions } from "./normalise.ts";

export const exact = defineCheck({
  label: "Exact match",
  hint: "The output equals the expected answer.",
  options: valueOptions.extend(anyOfOption),
  fields: { ...valueFields, ...anyOfField },
  needsExpected: () => true,
  scorer:
    (options) =>
    ({ output, expected }) => {
      const accepted = acceptedAnswers(expected, options).map(answerText);
      const isOutput = equalsValue(output, options);
      const match = accepted.find(isOutput);
      // The first answer names the row's class, so that every right output is on the matrix's diagonal.
      const label = normaliseValue(accepted[0] ?? expected, options);
      if (match !== undefined) {
        return { score: 1, reason: `Matches ${quote(match)}.`, labels: { expected: label, given: label } };
      }
      const note = listNote(expected, options, (item) => isOutput(answerText(item)));
      return {
        score: 0,
        reason: `Expected ${accepted.map(quote).join(" or ")}, but got ${quote(output)}.${note}`,
        labels: { expected: label, given: normaliseValue(output, options) },
      };
    },
});
