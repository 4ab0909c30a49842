import { isAnswerList } from "@domain/evaluators/checks/accepted-answers.ts";
import { CHECKS } from "@domain/evaluators/checks/registry.ts";
import { runCheck } from "@domain/evaluators/checks/run-check.ts";
import { fillEvaluator } from "@domain/evaluators/evaluator-template.ts";
import { EVALUATOR_TYPES, evaluatorProblem } from "@domain/evaluators/evaluator.ts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SEEDED, textWith } from "../property.ts";

function check(type, options, output, expected?) {
  return runCheck({ type, options }, { output, expected });
}

function problem(pattern) {
  return { ok: false, problem: expect.stringMatching(pattern) };
}

describe("exact match", () => {
  test.each([
    ["Refund", " refund\n", {}, 1],
    ["Refund", "refund", { ignore_case: false }, 0],
    ["card  lost", "card\nlost", {}, 1],
    ["card lost", "card lost\n", { ignore_spacing: false }, 0],
    ["cardlost", "card lost", {}, 0],
    ["refund", "refund.", {}, 0],
    ["caf\u00e9", "cafe\u0301", {}, 1],
    ["1,000", "1000.0", {}, 1],
    ["1,000", "$1000", {}, 1],
    ["-$5.50", "−5.5", {}, 1],
    ["-7", "–7", {}, 1],
    ["0.5", ".50", {}, 1],
    ["0", "-0.0", {}, 1],
    ["1,000", "1000", { ignore_number_format: false }, 0],
    ["100", "1", {}, 0],
    ["5", "-5", {}, 0],
    ["15", "1,5", {}, 0],
    ["01234", "1234", {}, 0],
    ["0", "$", {}, 0],
    ["0", "", {}, 0],
    ["9007199254740993", "9007199254740992", {}, 0],
  ])("%j against %j with %j is %i", (expected, output, options, score) => {
    expect(check("exact", options, output, expected).score).toBe(score);
  });

  test("gives the values as it compared them, but compares more than it keeps", () => {
    expect(check("exact", {}, " Card LOST ", "$1,000.00").labels).toEqual({
      expected: "1000",
      given: "card lost",
    });
    const long = check("exact", {}, `${"x".repeat(300)}a`, `${"x".repeat(300)}b`);
    expect([long.score, long.labels.given.length]).toEqual([0, 200]);
  });

  test("two amounts match exactly when they are equal", () => {
    const cents = fc.integer({ min: -300_000, max: 300_000 });
    fc.assert(
      fc.property(cents, fc.constantFrom(0, 1, 900), (amount, difference) => {
        const money = (amount / 100).toLocaleString("en-US", { style: "currency", currency: "USD" });
        const plain = String((amount + difference) / 100);
        expect(check("exact", {}, money, plain).score).toBe(Number(difference === 0));
      }),
      SEEDED,
    );
  });
});

test.each(
  [
    ["contains", { text: "Full  refund" }, "A full refund.", undefined, 1],
    ["contains", { text: "Refund", ignore_case: false }, "A refund.", undefined, 0],
    ["contains", { text: "sorry", negate: true }, "Sorry!", undefined, 0],
    ["contains", { text: "a.c" }, "abc", undefined, 0],
    ["contains", {}, "It is Paris.", "paris", 1],
    ["regex", { pattern: "^ORD-\\d{3}$" }, "ORD-123", undefined, 1],
    ["regex", { pattern: "^ORD-\\d{3}$" }, "ord-123", undefined, 0],
    ["regex", { pattern: "ORD", ignore_case: true }, "my ord", undefined, 1],
    ["regex", { pattern: "https?://", negate: true }, "No link", undefined, 1],
    ["regex", { pattern: "^(a+)+$" }, `${"a".repeat(50_000)}!`, undefined, 0],
    ["json", {}, ' [1, {"a": null}] ', undefined, 1],
    ["json", {}, "{'a': 1}", undefined, 0],
    ["json", {}, "", undefined, 0],
    ["json", {}, "```json\n{}\n```", undefined, 0],
    ["json", { allow_code_fence: true }, "```json\n{}\n```", undefined, 1],
    ["number", {}, "3 boxes of 400 make $1,200.", "1200", 1],
    ["number", { pick: "first" }, "3 boxes of 400", "3", 1],
    ["number", { pick: "whole" }, "About 3", "3", 0],
    ["number", {}, "pages 10-12", "12", 1],
    ["number", {}, "It fell to -12", "12", 0],
    ["number", {}, "none", "0", 0],
    ["number", {}, "1.5e3", "1,500", 1],
    ["number", { tolerance: 0.1 }, "1.1", "1", 1],
    ["number", { tolerance: 0.1 }, "1.1001", "1", 0],
    ["number", { tolerance: 5, percent: true }, "-210", "-200", 1],
    ["number", { tolerance: 5, percent: true }, "211", "200", 0],
    ["length", { max: 2 }, "😀😀\n", undefined, 1],
    ["length", { max: 2 }, "abc", undefined, 0],
    ["length", { min: 3, unit: "words" }, " two  words ", undefined, 0],
    ["length", { min: 2, max: 2, unit: "lines" }, "one\r\n\r\ntwo\n", undefined, 1],
  ].map((row, index) => [index, ...row]),
)("case %i: %s with %j", (_, type, options, output, expected, score) => {
  expect(check(type, options, output, expected)).toMatchObject({ ok: true, score });
});

describe.each(["exact", "contains", "json_fields"])("case and quotes in %s", (type) => {
  const wrap = (text) => (type === "json_fields" ? JSON.stringify({ text }) : text);
  const both = (a, b, options) => [
    check(type, options, wrap(a), wrap(b)).score,
    check(type, options, wrap(b), wrap(a)).score,
  ];

  test.each([
    ["STRASSE", "Straße", "ignore_case"],
    ["STRAẞE", "strasse", "ignore_case"],
    ["ΟΔΟΣ", "οδος", "ignore_case"],
    ["οδοσ", "οδος", "ignore_case"],
    ["İzmir", "izmir", "ignore_case"],
    ["Işık", "ışık", "ignore_case"],
    ["KIRMIZI", "kırmızı", "ignore_case"],
    ["DİYARBAKIR", "Diyarbakır", "ignore_case"],
    ["KIR", "kir", "ignore_case"],
    ["ﬁn", "FIN", "ignore_case"],
    ["don’t", "don't", "ignore_spacing"],
    ["„ja“ «oui»", '"ja"\u00a0"oui"', "ignore_spacing"],
  ])("%s equals %s only with %s", (a, b, option) => {
    expect(both(a, b, {})).toEqual([1, 1]);
    expect(both(a, b, { [option]: false })).toEqual([0, 0]);
  });

  test.each([
    ["kır", "kir"],
    ["kır", "KİR"],
    ["schön", "schon"],
  ])("%s and %s are different words", (a, b) => {
    expect(both(a, b, {})).toEqual([0, 0]);
  });
});

test("a part that ends in sigma is found in mid-word", () => {
  expect(check("contains", { text: "ΟΔΟΣ" }, "οδοστρωτήρας").score).toBe(1);
});

test("the spellings of a class share one label, which reads as a word", () => {
  expect(check("exact", {}, "ΟΔΟΣ", "οδος").labels).toEqual({ expected: "οδος", given: "οδος" });
  expect(check("exact", {}, "DON’T", "Straße").labels).toEqual({ expected: "strasse", given: "don't" });
});

describe("thinking", () => {
  const thought = (answer) => `<think>Maybe 12? No.</think>\n${answer}`;

  test.each([
    ["exact", { ignore_spacing: false }, "14", "14", 1],
    ["contains", {}, "14", "12", 0],
    ["regex", { pattern: "12" }, "14", undefined, 0],
    ["number", { pick: "first" }, "14", "14", 1],
    ["length", { max: 2 }, "14", undefined, 1],
    ["json", {}, "14", undefined, 1],
    ["schema", { schema: { const: 14 } }, "14", undefined, 1],
    ["json_fields", {}, '{"a": 14}', '{"a": 14}', 1],
    ["tool_call", {}, '{"tool_calls": [{"name": "ring", "arguments": {}}]}', '[{"name": "ring"}]', 1],
  ])(
    "%s scores only the answer, and an unclosed block is an error",
    (type, options, answer, expected, score) => {
      expect(check(type, options, thought(answer), expected).score).toBe(score);
      expect(check(type, options, `<think>Maybe ${answer}`, expected)).toEqual(problem(/cut off/));
    },
  );
});

describe("a list of accepted answers", () => {
  const ROME = '["Rome", "Roma"]';

  test.each([
    ["exact", {}, "roma", ROME, 1],
    ["exact", {}, "Paris", ROME, 0],
    ["exact", {}, ROME, ROME, 0],
    ["exact", {}, "Rome", "Rome", 1],
    ["exact", {}, 'l\'"Urbe"', String.raw`['Rome', "Roma's", 'l\'"Urbe"']`, 1],
    ["exact", {}, "1,000", "[10, 1000]", 1],
    ["contains", {}, "It is Roma.", ROME, 1],
    ["contains", {}, "Paris", '["Rome", "", null]', 0],
    ["contains", { negate: true }, "It is Roma.", ROME, 0],
    ["contains", { negate: true, text: ROME }, "Paris", undefined, 1],
    ["number", {}, "So x = -2", "[2, -2]", 1],
    ["number", {}, "So x = 3", "[2, -2]", 0],
    ["number", { decimal: "," }, "1,125", '[1.125, "3,50"]', 1],
    ["json_fields", {}, '{"a": 2, "b": 3}', '[{"a": 1, "b": 1}, {"a": 2, "b": 2}]', 0.5],
  ])("%s with %j scores %j against %s as %d", (type, options, output, expected, score) => {
    expect(check(type, { ...options, any_of: true }, output, expected).score).toBe(score);
  });

  test.each([
    ["exact", {}, "Roma", ROME],
    ["exact", {}, "Roma", "['Rome', 'Roma']"],
    ["contains", {}, "Roma [1]", ROME],
    ["contains", { negate: true }, "Roma [1]", ROME],
    ["contains", { text: ROME }, "Roma", undefined],
    ["number", {}, "Roma [1]", "[1, 2]"],
    ["json_fields", {}, "Roma [1]", '[{"a": 1}]'],
  ])("without any_of, %s with %j flags %j against %s", (type, options, output, expected) => {
    expect(check(type, options, output, expected)).toEqual(problem(/any_of/));
  });

  test.each([
    ["exact", {}, "c", '["a","b"]', 0],
    ["exact", {}, "", '["a", ""]', 0],
    ["contains", {}, "Paris", ROME, 0],
    ["contains", {}, '["Rome"]', ROME, 0],
    ["contains", { text: ROME }, "Paris", undefined, 0],
    ["contains", { negate: true }, "Paris", ROME, 1],
    ["contains", {}, "No source.", "[1]", 0],
    ["contains", {}, "In 1991 [2].", "[1]", 0],
    ["number", {}, "3", "[1, 2]", 0],
  ])(
    "without any_of, a real miss counts: %s with %j, %j against %s",
    (type, options, output, expected, score) => {
      expect(check(type, options, output, expected)).toMatchObject({
        score,
        reason: expect.stringMatching(/is a list.*any_of/),
      });
    },
  );

  const filled = (options, row, output) =>
    runCheck(fillEvaluator({ type: "contains", options }, row).evaluator, { output });

  test("a list that a variable brings follows the same rule", () => {
    expect(filled({ text: "{a}" }, { a: ROME }, "Roma")).toEqual(problem(/any_of/));
    expect(filled({ text: "{a}", any_of: true }, { a: ROME }, "Roma").score).toBe(1);
  });

  test.each(["C:\\new", '5" nail', "it's", 'x", "y', "$& {b}"])("the value %s is one item of a list", (a) => {
    for (const text of ['["{a}","{b}"]', "['\\{c}', '{b}', '{a}']"]) {
      const against = (output) => filled({ text, any_of: true }, { a, b: "Oslo" }, output);
      expect(against(`Take ${a}.`)).toMatchObject({ score: 1, reason: `Contains "${a}".` });
      expect([against("Oslo").score, against("x y").score]).toEqual([1, 0]);
    }
  });

  test("without any_of, a list is compared with a list, and a bracketed label is a label", () => {
    expect([ROME, '["Rome"]', "[]"].map((output) => check("exact", {}, output, ROME).score)).toEqual([
      1, 0, 0,
    ]);
    expect(check("exact", {}, "spam", "[unknown]").score).toBe(0);
  });

  test.each([
    ["[]", /is empty/],
    ["[Rome, Roma]", /not a list such as/],
  ])("%s is an error", (expected, message) => {
    expect(check("exact", { any_of: true }, "Roma", expected)).toEqual(problem(message));
  });

  test.each([
    ["exact", [true, false, false]],
    ["json_fields", [false, true, false]],
    ["tool_call", [false, false, true]],
  ])("is suggested for %s only when each item could be its answer", (type, suggested) => {
    const cells = [ROME, '[{"name": "ring"}]', '[[{"name": "ring"}], []]'];
    expect(cells.map((cell) => isAnswerList(cell, CHECKS[type].isAnswerShape))).toEqual(suggested);
  });

  test("the first answer labels the row, and every right output", () => {
    const labelsOf = (output) => check("exact", { any_of: true }, output, ROME).labels;
    expect(["Roma", "Paris"].map(labelsOf)).toEqual([
      { expected: "rome", given: "rome" },
      { expected: "rome", given: "paris" },
    ]);
  });
});

describe("matches the schema", () => {
  const schema = {
    type: "object",
    properties: { pattern: { type: "integer" }, codes: { type: "array", items: { $ref: "#/$defs/code" } } },
    required: ["codes"],
    additionalProperties: false,
    $defs: { code: { type: "string", pattern: "^(a+)+$" } },
  };

  test.each([
    [{ codes: ["aa"], pattern: 1 }, 1, "Matches the schema."],
    [{}, 0, 'Instance does not have required property "codes".'],
    [{ codes: [], größe: 1 }, 0, "At /größe: This is not allowed here."],
    [
      { codes: ["a", `${"a".repeat(5000)}!`] },
      0,
      'At /codes/1: String does not match the pattern "^(a+)+$".',
    ],
  ])("case %#", (value, score, reason) => {
    expect(check("schema", { schema }, JSON.stringify(value))).toEqual({ ok: true, score, reason });
  });

  test("its own schema wins over the prompt's, and with neither the row is an error", () => {
    const sample = { output: "[]", responseSchema: JSON.stringify({ name: "reply", schema }) };
    expect(runCheck({ type: "schema", options: {} }, sample).score).toBe(0);
    expect(runCheck({ type: "schema", options: { schema: '{"type":"array"}' } }, sample).score).toBe(1);
    expect(check("schema", {}, "{}")).toEqual(problem(/Neither/));
  });

  test("a URL that makes other engines backtrack is simply judged", () => {
    const output = JSON.stringify(`http://${"a".repeat(200)} `);
    expect(check("schema", { schema: { format: "url" } }, output).score).toBe(0);
  });

  test("references that double at every level end in an error", () => {
    const twice = (level) => ({ allOf: Array(2).fill({ $ref: `#/$defs/${level + 1}` }) });
    const $defs = { ...Array.from({ length: 60 }, (_, level) => twice(level)), 60: {} };
    expect(check("schema", { schema: { $ref: "#/$defs/0", $defs } }, "1")).toEqual(problem(/too often/));
  });
});

describe("JSON fields", () => {
  test("scores the share that match and names the others", () => {
    const expected = {
      name: "Lamp",
      total: 1200,
      ship: { city: "Oslo", zip: "0150" },
      tags: ["a", "b"],
      note: null,
    };
    const output = {
      extra: 1,
      name: "lamp",
      total: "$1,200",
      ship: { city: "Oslo", zip: 150 },
      tags: ["b", "a"],
    };
    expect(check("json_fields", {}, JSON.stringify(output), JSON.stringify(expected))).toEqual({
      ok: true,
      score: 0.5,
      reason:
        '3 of 6 fields match. "ship.zip" is 150, not "0150"; "tags" is ["b","a"], not ["a","b"]; "note" is missing.',
      fields: { name: true, total: true, "ship.city": true, "ship.zip": false, tags: false, note: false },
    });
  });

  test.each([
    ["not JSON", '{"a":1}'],
    ["[1]", '{"0":1}'],
    ["{}", '{"constructor":{}}'],
    ['{"a":"true"}', '{"a":true}'],
  ])("%s against %s is 0", (output, expected) => {
    expect(check("json_fields", {}, output, expected).score).toBe(0);
  });

  test("any object matches itself", () => {
    fc.assert(
      fc.property(fc.dictionary(fc.string(), fc.jsonValue(), { minKeys: 1 }), (value) => {
        expect(check("json_fields", {}, JSON.stringify(value), JSON.stringify(value)).score).toBe(1);
      }),
      SEEDED,
    );
  });
});

test.each([
  ["exact", " ", /no expected value/],
  ["contains", undefined, /no expected value/],
  ["number", "about 3", /"about 3" is not a number/],
  ["json_fields", "[1]", /must be a JSON object/],
  ["json_fields", "{}", /at least one field/],
])("%s with the expected value %j is an error, not a 0", (type, expected, message) => {
  expect(check(type, {}, "", expected)).toEqual(problem(message));
});

test.each([
  ["exact", {}, /Choose the column/],
  ["contains", {}, /Choose the column/],
  ["exact", { ignorecase: true }, /ignorecase/],
  ["number", { tolerance: -1 }, /Option "tolerance"/],
  ["regex", {}, /Enter a pattern/],
  ["regex", { pattern: "(" }, /missing closing \)/],
  ["regex", { pattern: "a(?=b)" }, /Lookarounds/],
  ["regex", { pattern: "a{1000}b{1000}c{1000}d{1000}" }, /repeats too much/],
  ["length", {}, /Set a minimum/],
  ["length", { min: 2, max: 1 }, /above the maximum/],
  ["schema", { schema: "{" }, /The schema cannot be used/],
  ["schema", { schema: { type: "text" } }, /"type" cannot be "text"/],
  ["schema", { schema: { items: { pattern: "(" } } }, /The pattern "\(" cannot be used/],
  ["schema", { schema: { $ref: "other.json" } }, /"other.json" is not part of it/],
  ["schema", { schema: { patternProperties: {} } }, /not supported/],
])("%s with %j is refused before a run", (type, options, message) => {
  expect(evaluatorProblem({ type, options })).toMatch(message);
});

test("whatever the texts, a check gives a score from 0 to 1 or a problem, in text that can be stored", () => {
  const text = textWith("\0", "\ud800", "{", "}", '"', ":", "1", ",", "(", "\\", "```", "x".repeat(400));
  fc.assert(
    fc.property(fc.constantFrom(...EVALUATOR_TYPES), text, text, (type, output, other) => {
      const options = { regex: { pattern: other }, length: { max: 9 } }[type] ?? {};
      const result = runCheck({ type, options }, { output, expected: other, responseSchema: other });
      if (result.ok) expect(result.score >= 0 && result.score <= 1).toBe(true);
      for (const stored of [result.reason ?? result.problem, ...Object.values(result.labels ?? {})]) {
        expect(stored.isWellFormed() && !stored.includes("\0")).toBe(true);
        expect(Array.from(stored).length).toBeLessThanOrEqual(1000);
      }
    }),
    SEEDED,
  );
});
