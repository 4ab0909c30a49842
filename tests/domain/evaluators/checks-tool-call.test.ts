import { runCheck } from "@domain/evaluators/checks/run-check.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { SEEDED } from "../property.ts";

const ring = { name: "ring", arguments: {} };
const book = (more) => ({ name: "book", arguments: { city: "Oslo", nights: 2, ...more } });

function check(expected, given, options = {}) {
  const output = typeof given === "string" ? given : JSON.stringify({ content: "On it", tool_calls: given });
  return runCheck({ type: "tool_call", options }, { output, expected: JSON.stringify(expected) });
}

test.each([
  [[ring, ring], [ring], "Missing call: ring({})."],
  [[ring], [ring, ring], "Extra call: ring({})."],
  [[ring], "I would call ring({})", "Missing call: ring({})."],
  [[], [ring], "Extra call: ring({})."],
  [[ring], [{ ...ring, name: "Ring" }], "Missing call: ring({}). Extra call: Ring({})."],
  [
    [book(), book({ city: "Rome" })],
    [book({ city: "Rome" }), book({ city: undefined, nights: "2", pets: null })],
    'Different arguments for book: "city" is missing; "nights" is "2", not 2; "pets" is extra.',
  ],
  [[ring], [{ ...ring, arguments: "{oops" }], 'The arguments of ring are not a JSON object: "{oops".'],
])("expecting %j, %j fails and says why", (expected, given, reason) => {
  expect(check(expected, given)).toEqual({ ok: true, score: 0, reason });
});

test.each([
  ["no call", [], "Hello"],
  ["one call outside a list", ring, [ring]],
  ["arguments as JSON text", [{ name: "book", arguments: '{"nights": 2.0, "city": "Oslo"}' }], [book()]],
  ["blank arguments", [ring], [{ name: "ring", arguments: "" }]],
  ["any arguments", [{ name: "book" }, book()], [book(), book({ nights: 9 })]],
])("passes with %s", (_, expected, given) => {
  expect(check(expected, given).score).toBe(1);
});

test("the order counts only when it is to be exact", () => {
  const calls = [ring, ring, book(), book({ nights: 3 })];
  fc.assert(
    fc.property(fc.shuffledSubarray(calls, { minLength: 4 }), (given) => {
      const isSameOrder = given.every((call, index) => call === calls[index]);
      expect(check(calls, given).score).toBe(1);
      expect(check(calls, given, { order: "exact" }).score).toBe(Number(isSameOrder));
    }),
    { ...SEEDED, examples: [[calls]] },
  );
  expect(check([ring, { name: "book" }], [book(), ring], { order: "exact" }).reason).toBe(
    'Wrong order: expected ring({}), book(…), but got book({"city":"Oslo","nights":2}), ring({}).',
  );
});

test("with any_of, each item is one right set of calls", () => {
  const scoreOf = (given) => check([[ring, ring], [book()], []], given, { any_of: true }).score;
  expect([[ring, ring], [book()], "No", [ring]].map(scoreOf)).toEqual([1, 1, 1, 0]);
});

test.each([["ring"], [["ring"]], [[{ name: "ring", args: {} }]], [[{ name: "ring", arguments: [] }]]])(
  "the expected value %j is an error, not a score",
  (expected) => {
    expect(check(expected, [ring]).problem).toMatch(/must be a list such as/);
  },
);
