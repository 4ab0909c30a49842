import { z } from "zod";
import { defineCheck, quote } from "./check.ts";
import { normaliseText, textOptions } from "./normalise.ts";

export const contains = defineCheck({
  options: textOptions.extend({
    /** The row's expected value when blank. */
    text: z.string().max(10_000).default(""),
    negate: z.boolean().default(false),
  }),
  needsExpected: ({ text }) => text.trim() === "",
  scorer:
    (options) =>
    ({ output, expected }) => {
      const wanted = options.text.trim() === "" ? expected : options.text;
      const found = normaliseText(output, options).includes(normaliseText(wanted, options));
      return {
        score: Number(found !== options.negate),
        reason: `${found ? "Contains" : "Does not contain"} ${quote(wanted)}.`,
      };
    },
});
