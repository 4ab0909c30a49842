import { z } from "zod";
import { defineCheck } from "../checks/check.ts";
import { readAssertions } from "./assertion.ts";
import { scoreAssertions } from "./score-assertions.ts";

export const assertions = defineCheck({
  label: "The row's assertions",
  hint: "Each sample lists what must hold of its output. A fail makes the whole score 0.",
  options: z.strictObject({}),
  fields: {},
  example: { output: "Green tea", expected: '[{"type": "icontains", "value": "tea"}]' },
  needsExpected: () => true,
  scorer: () => (sample) => scoreAssertions(readAssertions(sample.expected), sample),
});
