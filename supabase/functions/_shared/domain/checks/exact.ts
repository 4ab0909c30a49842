import { defineCheck, quote } from "./check.ts";
import { normaliseValue, valueOptions } from "./normalise.ts";

export const exact = defineCheck({
  options: valueOptions,
  needsExpected: () => true,
  scorer:
    (options) =>
    ({ output, expected }) => {
      const labels = { expected: normaliseValue(expected, options), given: normaliseValue(output, options) };
      return labels.given === labels.expected
        ? { score: 1, reason: `Matches ${quote(expected)}.`, labels }
        : { score: 0, reason: `Expected ${quote(expected)}, but got ${quote(output)}.`, labels };
    },
});
