import { z } from "zod";
import { stringifyJson } from "../../exact-json.ts";
import { defineCheck } from "./check.ts";
import { jsonOptionFields, jsonOptions, scoreJson } from "./read-json.ts";
import { compileSchema, faultIn } from "./schema-validator.ts";

export const schema = defineCheck({
  label: "Matches the schema",
  hint: "The output is JSON that fits a JSON Schema.",
  options: jsonOptions.extend({
    /** The prompt's response schema when blank. */
    schema: z
      .union([z.string(), z.record(z.string(), z.unknown()).transform((value) => stringifyJson(value))])
      .pipe(z.string().max(500_000))
      .default(""),
  }),
  fields: {
    schema: {
      label: "JSON Schema",
      input: "code",
      placeholder: '{ "type": "object", "required": ["answer"] }',
      extra: "Leave it blank to use each prompt's response schema.",
    },
    ...jsonOptionFields,
  },
  scorer: (options) => {
    const own = options.schema.trim();
    if (own !== "") compileSchema(own);
    return ({ output, responseSchema }) => {
      const text = own || responseSchema;
      if (!text) throw new Error("Neither this evaluator nor the prompt has a schema.");
      const compiled = compileSchema(text);
      return scoreJson(output, options, (value) => {
        const fault = faultIn(value, compiled);
        return fault === undefined
          ? { score: 1, reason: "Matches the schema." }
          : { score: 0, reason: fault };
      });
    };
  },
});
