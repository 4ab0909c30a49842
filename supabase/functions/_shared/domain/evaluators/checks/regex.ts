import { RE2JS } from "re2js";
import { z } from "zod";
import { defineCheck, flag, quote } from "./check.ts";
import { compilePattern } from "./pattern.ts";

export const regex = defineCheck({
  label: "Regular expression",
  hint: "Looks for a pattern in the output.",
  options: z.strictObject({
    pattern: z.string().default(""),
    ignore_case: z.boolean().default(false),
    negate: z.boolean().default(false),
  }),
  fields: {
    pattern: {
      label: "Pattern",
      input: "line",
      placeholder: "^ORD-\\d{6}$",
      extra: "Use ^ and $ to match the whole output. No lookarounds or backreferences.",
    },
    ignore_case: flag("Ignore case"),
    negate: flag("Must not match"),
  },
  scorer: ({ pattern, ignore_case, negate }) => {
    if (pattern === "") throw new Error("Enter a pattern.");
    const compiled = compilePattern(pattern, ignore_case ? RE2JS.CASE_INSENSITIVE : 0);
    return ({ output }) => {
      const found = compiled.test(output);
      return {
        score: Number(found !== negate),
        reason: `${found ? "Matches" : "Does not match"} the pattern ${quote(pattern)}.`,
      };
    };
  },
});
