import { CHECKS } from "@domain/evaluators/checks/registry.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../property.ts";

function score(assertions, output, call?) {
  return CHECKS.assertions.configure({}).score({ output, expected: JSON.stringify(assertions), call });
}

test.each([
  [{ type: "equals", value: "Tea" }, "Tea", "tea"],
  [{ type: "equals", value: { a: [1] } }, '{ "a": [1.0] }', '{"a": ["1"]}'],
  [{ type: "contains", value: 42 }, "It is 42.", "It is 4 2."],
  [{ type: "icontains", value: "TEA" }, "Green tea", "Green"],
  [{ type: "contains-any", value: ["a", "b"] }, "b", "B"],
  [{ type: "icontains-all", value: ["a", "b"] }, "BA", "b"],
  [{ type: "starts-with", value: "Dear" }, "Dear all", " Dear all"],
  [{ type: "regex", value: "^\\d{3}$" }, "007", "0070"],
  [{ type: "is-json" }, "[1]", "```json\n[1]\n```"],
  [{ type: "is-json", value: { required: ["a"] } }, '{"a": 1}', '{"b": 1}'],
  [{ type: "contains-json" }, 'So: {"a": 1}.', "So: a."],
  [{ type: "levenshtein", value: "kitten", threshold: 2 }, "sittin", "sitting"],
  [{ type: "word-count", value: { min: 2, max: 3 } }, " one\ntwo ", "one"],
])("%j holds of %j and not of %j, and not- turns it round", (assertion, good, bad) => {
  const negated = { ...assertion, type: `not-${assertion.type}` };
  expect(
    [assertion, negated].flatMap((one) => [good, bad].map((output) => score([one], output).score)),
  ).toEqual([1, 0, 0, 1]);
});

test("a row passes when all that have a weight hold, or when their weighted mean reaches its threshold", () => {
  const parts = fc.array(fc.record({ holds: fc.boolean(), weight: fc.nat(4) }), {
    minLength: 1,
    maxLength: 6,
  });
  fc.assert(
    fc.property(parts, fc.constantFrom(undefined, 0.25, 0.5, 1), (given, threshold) => {
      const assert = given.map(({ holds, weight }) => ({ type: "equals", value: holds ? "x" : "y", weight }));
      const sum = (some) => some.reduce((total, { weight }) => total + weight, 0);
      const [won, all] = [sum(given.filter(({ holds }) => holds)), sum(given)];
      const passes = threshold === undefined ? won === all : all > 0 && won >= threshold * all;
      expect(score({ assert, threshold }, "x").score).toBe(Number(passes));
    }),
    SEEDED,
  );
});

test.each([
  [[{ type: "similar", value: "x" }], 'no assertion of the type "similar"'],
  [[{ type: "not-contains", value: "" }], "not empty"],
  [[{ type: "cost", threshold: 1 }], "cost is not known"],
  [[{ type: "javascript", value: "true" }], "Only assay eval"],
  ["tea", "must look like"],
])("%j is an error, and no score", (assertions, message) => {
  expect(() => score(assertions, "x")).toThrow(message);
});
