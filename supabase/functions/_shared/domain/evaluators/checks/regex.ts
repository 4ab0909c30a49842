import { RE2JS } from "re2js";
import { z } from "zod";
import { defineCheck, quote } from "./check.ts";
import { compilePattern } from "./pattern.ts";

export const regex = defineCheck({
  options: z.strictObject({
    pattern: z.string().default(""),
    ignore_case: z.boolean().default(false),
    negate: z.boolean().default(false),
  }),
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
