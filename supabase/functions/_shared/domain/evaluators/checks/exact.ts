import { acceptedAnswers, answerText, anyOfOption, refuseList } from "./accepted-answers.ts";
import { defineCheck, quote } from "./check.ts";
import { normaliseValue, valueOptions } from "./normalise.ts";

export const exact = defineCheck({
  options: valueOptions.extend(anyOfOption),
  needsExpected: () => true,
  scorer:
    (options) =>
    ({ output, expected }) => {
      const accepted = acceptedAnswers(expected, options).map(answerText);
      const given = normaliseValue(output, options);
      const match = accepted.find((answer) => normaliseValue(answer, options) === given);
      // The first answer names the row's class, so that every right output is on the matrix's diagonal.
      const label = normaliseValue(accepted[0] ?? expected, options);
      if (match !== undefined) {
        return { score: 1, reason: `Matches ${quote(match)}.`, labels: { expected: label, given: label } };
      }
      if (!options.any_of) refuseList(expected, output);
      return {
        score: 0,
        reason: `Expected ${accepted.map(quote).join(" or ")}, but got ${quote(output)}.`,
        labels: { expected: label, given },
      };
    },
});
