import { defineCheck } from "./check.ts";
import { jsonOptions, scoreJson } from "./read-json.ts";

export const json = defineCheck({
  options: jsonOptions,
  scorer:
    (options) =>
    ({ output }) =>
      scoreJson(output, options, () => ({ score: 1, reason: "Valid JSON." })),
});
