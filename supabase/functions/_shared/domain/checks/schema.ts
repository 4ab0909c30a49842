import { z } from "zod";
import { defineCheck } from "./check.ts";
import { jsonOptions, scoreJson } from "./read-json.ts";
import { compileSchema } from "./schema-validator.ts";

export const schema = defineCheck({
  options: jsonOptions.extend({
    /** The prompt's response schema when blank. */
    schema: z
      .union([z.string(), z.record(z.string(), z.unknown()).transform((value) => JSON.stringify(value))])
      .pipe(z.string().max(500_000))
      .default(""),
  }),
  scorer: (options) => {
    const own = options.schema.trim() === "" ? undefined : compileSchema(options.schema);
    return ({ output, responseSchema }) => {
      const faultIn = own ?? (responseSchema ? compileSchema(responseSchema) : undefined);
      if (!faultIn) throw new Error("Neither this evaluator nor the prompt has a schema.");
      return scoreJson(output, options, (value) => {
        const fault = faultIn(value);
        return fault === undefined
          ? { score: 1, reason: "Matches the schema." }
          : { score: 0, reason: fault };
      });
    };
  },
});
