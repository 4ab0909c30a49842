import { z } from "zod";
import { defineCheck } from "./check.ts";

const bound = z.number().int().min(0).nullish();
const UNITS = { characters: /./gsu, words: /\S+/g, lines: /\S.*/g };

export const length = defineCheck({
  label: "Length",
  hint: "The output is neither too short nor too long.",
  options: z.strictObject({
    unit: z.enum(["characters", "words", "lines"]).default("characters"),
    min: bound,
    max: bound,
  }),
  fields: {
    min: { label: "Minimum", input: "count" },
    max: { label: "Maximum", input: "count" },
    unit: {
      label: "Unit",
      input: "choice",
      choices: { characters: "Characters", words: "Words", lines: "Lines" },
    },
  },
  scorer: ({ unit, ...bounds }) => {
    if ((bounds.min ?? bounds.max ?? null) === null) throw new Error("Set a minimum, a maximum or both.");
    const min = bounds.min ?? 0;
    const max = bounds.max ?? Infinity;
    if (min > max) throw new Error("The minimum is above the maximum.");
    return ({ output }) => {
      const count = output.trim().normalize("NFC").match(UNITS[unit])?.length ?? 0;
      const size = `${count} ${count === 1 ? unit.slice(0, -1) : unit}`;
      if (count < min) return { score: 0, reason: `${size}, under the minimum of ${min}.` };
      if (count > max) return { score: 0, reason: `${size}, over the maximum of ${max}.` };
      return { score: 1, reason: `${size}.` };
    };
  },
});
