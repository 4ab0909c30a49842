import { defineCheck } from "./check.ts";
import { jsonOptionFields, jsonOptions, scoreJson } from "./read-json.ts";

export const json = defineCheck({
  label: "Valid JSON",
  hint: "The whole output parses as JSON.",
  options: jsonOptions,
  fields: jsonOptionFields,
  scorer:
    (options) =>
    ({ output }) =>
      scoreJson(output, options, () => ({ score: 1, reason: "Valid JSON." })),
});
