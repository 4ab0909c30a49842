import { z } from "zod";
import { defineCheck, quote } from "./check.ts";

const numberOptions = z.strictObject({
  tolerance: z.number().min(0).default(0),
  /** Whether the tolerance is a percentage of the expected value. */
  percent: z.boolean().default(false),
  pick: z.enum(["last", "first", "whole"]).default("last"),
});

// A hyphen after a letter or digit joins a range or a name, and is no sign.
const NUMBER =
  /(?:(?<![\p{L}\d])[+−-])?[$€£¥]?(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\p{L}\d.])\.\d+)(?:e[+-]?\d+)?/giu;

function readNumber(text: string, pick: z.infer<typeof numberOptions>["pick"]): number | undefined {
  const found = text.match(NUMBER)?.at(pick === "last" ? -1 : 0);
  if (found === undefined || (pick === "whole" && found !== text.trim())) return undefined;
  const value = Number(found.replace("−", "-").replace(/[$€£¥,]/g, ""));
  return Number.isFinite(value) ? value : undefined;
}

export const number = defineCheck({
  options: numberOptions,
  needsExpected: () => true,
  scorer:
    ({ tolerance, percent, pick }) =>
    (sample) => {
      const expected = readNumber(sample.expected, "whole");
      if (expected === undefined)
        throw new Error(`The expected value ${quote(sample.expected)} is not a number.`);
      const given = readNumber(sample.output, pick);
      if (given === undefined) {
        return {
          score: 0,
          reason: pick === "whole" ? "The output is not a number." : "The output holds no number.",
        };
      }
      const allowed = percent ? (Math.abs(expected) * tolerance) / 100 : tolerance;
      // In binary, 1.1 - 1 is a little over 0.1.
      const rounding = allowed > 0 ? 4 * Number.EPSILON * Math.max(Math.abs(expected), Math.abs(given)) : 0;
      const close = Math.abs(given - expected) <= allowed + rounding;
      const relation = tolerance > 0 ? `within ${tolerance}${percent ? "%" : ""} of` : "equal to";
      return { score: Number(close), reason: `${given} is ${close ? "" : "not "}${relation} ${expected}.` };
    },
});
