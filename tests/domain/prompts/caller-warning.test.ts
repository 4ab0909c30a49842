import { expect, test } from "vitest";
import { callerWarning } from "../../../supabase/functions/_shared/domain/prompts/caller-warning.ts";

const warningOf = (...texts) =>
  callerWarning(...texts.map((content) => ({ messages: [{ role: "user", content }], tools: [] })));

test.each([
  ["{a} {b}", "{{b}} and { a }"],
  ["{a} {b}", "{a}"],
  ["{order}", "{order.id}"],
  ["{order.id}", "{order.city}"],
  ["{input}", "Translate."],
  ["Translate.", "Translate well."],
  ["{a}", String.raw`{a} \{b}`],
])("callers of %j can call %j", (live, next) => {
  expect(warningOf(live, next)).toBeUndefined();
});

test.each([
  ["{a}", "{a} {b} {c}", "needs {b}, {c},"],
  ["{a}", "{b}", "needs {b},"],
  ["Translate.", "Translate {input}", "needs {input},"],
  ["{a}", "Translate.", "the {a} that callers send will be ignored"],
])("callers of %j are broken by %j", (live, next, warning) => {
  expect(warningOf(live, next)).toContain(warning);
});
