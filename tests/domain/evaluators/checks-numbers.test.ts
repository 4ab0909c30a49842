import { runCheck } from "@domain/evaluators/checks/run-check.ts";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SEEDED } from "../property.ts";

function check(type, options, output, expected?) {
  return runCheck({ type, options }, { output, expected });
}

function read(output, options = {}) {
  return check("number", options, output, "0").reason.split(" ")[0];
}

describe("the number check", () => {
  test.each([
    [String.raw`\boxed{12{,}500}`, "12500"],
    [String.raw`-\$40`, "-40"],
    ["–7", "-7"],
    ["3/4", "0.75"],
    ["1 250", "1250"],
    ["3,50 €", "3.5"],
    ["1\u202f250,75\u00a0€", "1250.75"],
    ["1.250,50", "1250.5"],
    ["1.250.000", "1250000"],
    ["1’250.50", "1250.5"],
    ["₹1,25,000", "125000"],
    ["0,250", "0.25"],
    ["1234,567", "1234.567"],
    ["$-5", "-5"],
    ["-€ 5", "-5"],
    ["-US$5", "-5"],
    [String.raw`\boxed{- \frac{1}{2}}`, "-0.5"],
    ["− 5", "-5"],
    ["-USD 5", "-5"],
    ["1.2 million", "1200000"],
    ["-$3 Billion", "-3000000000"],
    ["5 hundred thousand", "500000"],
    [String.raw`\boxed{1.5 \text{ trillion}}`, "1500000000000"],
    ["-.5", "-0.5"],
    ["12,5 %", "12.5"],
    [String.raw`$12\,500$`, "12500"],
    [String.raw`\(10,\!000\)`, "10000"],
    [String.raw`-\dfrac{3}{4}`, "-0.75"],
    [String.raw`\frac{-3}{4}`, "-0.75"],
    [String.raw`2\frac12`, "2.5"],
    ["2 1/2", "2.5"],
    ["2½", "2.5"],
    ["-¾", "-0.75"],
    ["1,5e–3", "0.0015"],
    ["1.5 × 10⁻³", "0.0015"],
    [String.raw`6.02 \times 10^{5}`, "602000"],
    ["2^10", "1024"],
    ["－１２．５", "-12.5"],
    ["١٢٫٥", "12.5"],
  ])("reads %s as %s, in an output and as the expected value", (written, value) => {
    expect(read(`Step 1 is done. So: ${written}.`)).toBe(value);
    expect(check("number", { pick: "first" }, `Preis ${written} (of 9)`, value).score).toBe(1);
    expect(check("number", { pick: "whole" }, value, written).score).toBe(1);
  });

  test.each([
    ["答案是-5", "-5"],
    ["It covers 25 m²", "25"],
    ["It covers 25 m^2", "25"],
    ["10–12", "12"],
    ["5%-7%", "7"],
    ["The answer—7", "7"],
    ["- 7", "7"],
    ["Steps:\n  - **7**", "7"],
    ["Total - 7", "7"],
    ["12 − 7", "7"],
    ["$5 - $7", "7"],
    ["x = − 5", "-5"],
    ["x = - 5", "-5"],
    ["It is $- 5$", "-5"],
    ["-**5**", "-5"],
    ["**1.2** million", "1200000"],
    ["3 millionaires", "3"],
    ["In 2020 300 came", "300"],
    ["Q1 250", "250"],
    ["1\n250", "250"],
    ["1, 250", "250"],
    ["60 km/h", "60"],
  ])("the last number of %j is %s", (output, value) => {
    expect(read(output)).toBe(value);
  });

  test.each([
    "1.2.3",
    "1,2,3",
    "12/03/2024",
    "2024-03-12",
    "10:30",
    "1/0",
    "√2",
    "2π",
    "π/2",
    "\\frac{\\sqrt{3}}{2}",
    "1e999999999",
    "2 million 500 thousand",
  ])("takes no piece of %s", (output) => {
    for (const pick of ["first", "last"]) {
      expect(check("number", { pick, tolerance: 1e9 }, `It is ${output}.`, "1")).toEqual({
        ok: true,
        score: 0,
        reason: `"${output}" cannot be read as one number.`,
      });
    }
  });

  test.each([
    ["1,250", "1250", "1.25"],
    ["1.250", "1.25", "1250"],
    ["3,50", "3.5", "3.5"],
    ["3.50", "3.5", "3.5"],
    ["1,250.5", "1250.5", "1250.5"],
    ["1 250,500", "1250.5", "1250.5"],
  ])("%s is %s with a decimal point and %s with a comma", (output, point, comma) => {
    expect([read(output), read(output, { decimal: "," })]).toEqual([point, comma]);
  });

  test("the reason shows how both sides were read", () => {
    expect(check("number", { decimal: "," }, "Preis 1,250", "1.250 €").reason).toBe(
      '1.25 (read from "1,250") is not equal to 1250 (read from "1.250 €").',
    );
  });

  test.each([
    ["3,141", "3.141", { score: 1, reason: expect.stringContaining("could also mean 3141") }],
    ["3.141", "3.141", { score: 1 }],
    ["3,142", "3.141", { score: 0 }],
    ["3141", "3.141", { problem: expect.stringContaining("Write it as 3,141 or 3141") }],
    ["1250", "1.250", { score: 1, reason: expect.stringContaining("could also mean 1.25") }],
    ["1,25", "1.250", { problem: expect.stringContaining("two ways") }],
  ])("with a decimal comma, %s against %s, which a program may have written", (output, expected, result) => {
    expect(check("number", { decimal: "," }, output, expected)).toMatchObject(result);
  });

  test.each([
    ["1.2 million", "1200000", 1, false],
    ["1.2 million", "1.2", 1, true],
    ["1.2", "1.2 million", 0, true],
    ["1.2 billion", "1.2 million", 0, false],
    ["1.3 million", "1.2", 0, false],
  ])("%s against %s is %i (ambiguous: %s)", (output, expected, score, isAmbiguous) => {
    const result = check("number", {}, output, expected);
    expect([result.score, result.reason.includes("Ambiguous")]).toEqual([score, isAmbiguous]);
  });

  test("equal fractions are equal, and a small one is not 0", () => {
    expect(check("number", {}, "10/30", "1/3").score).toBe(1);
    expect(check("number", {}, "4/12", "1/3").score).toBe(1);
    expect(check("number", { tolerance: 0.001 }, "0.333", "1/3").score).toBe(1);
    expect(check("number", {}, "1/3e30", "0").score).toBe(0);
  });

  test("reads an amount as any of these countries writes it", () => {
    const locales = fc.constantFrom("en-US", "en-IN", "de-DE", "de-CH", "fr-FR", "sv-SE", "pt-BR", "es-ES");
    const cents = fc.integer({ min: -2e9, max: 2e9 });
    fc.assert(
      fc.property(locales, cents, fc.constantFrom(".", ","), (locale, amount, decimal) => {
        const written = (amount / 100).toLocaleString(locale, { minimumFractionDigits: 2 });
        expect(read(`Total: ${written}.`, { decimal })).toBe(String(amount / 100));
      }),
      SEEDED,
    );
  });
});

describe("long integers", () => {
  const call = (id) => `[{"name": "find", "arguments": {"id": ${id}}}]`;
  const bySchema = (schema, output) => check("schema", { schema }, output);
  const CHECKS = {
    exact: (a, b) => check("exact", {}, `${a}`, `${b}`),
    contains: (a, b) => check("contains", {}, `Order ${a}`, `${b}`),
    number: (a, b) => check("number", {}, `Order ${a}`, `${b}`),
    "number, with a tolerance": (a, b) => check("number", { tolerance: 0.5 }, `${a}`, `${b}`),
    "a list of answers": (a, b) => check("exact", { any_of: true }, `${a}`, `[1, ${b}]`),
    json_fields: (a, b) => check("json_fields", {}, `{"ids": [${a}]}`, `{"ids": [${b}]}`),
    "json_fields, against text": (a, b) => check("json_fields", {}, `{"id": "${a}"}`, `{"id": ${b}}`),
    tool_call: (a, b) => check("tool_call", {}, `{"tool_calls": ${call(a)}}`, call(b)),
    const: (a, b) => bySchema(`{"const": {"id": ${b}}}`, `{"id": ${a}}`),
    enum: (a, b) => bySchema(`{"type": "integer", "enum": [1, ${b}]}`, `${a}`),
    bounds: (a, b) => bySchema(`{"minimum": ${b}, "maximum": ${b}}`, `${a}`),
    multipleOf: (a, b) => bySchema(`{"multipleOf": ${b}}`, `${a}`),
    uniqueItems: (a, b) => bySchema('{"not": {"uniqueItems": true}}', `[${a}, ${b}]`),
  };

  test.each(Object.entries(CHECKS))("differ by their last digit in %s", (_, compare) => {
    fc.assert(
      fc.property(fc.bigInt({ min: 2n ** 53n, max: 10n ** 40n }), (id) => {
        const scores = [compare(id + 1n, id + 1n), compare(id + 1n, id), compare(id, id + 1n)];
        expect(scores.map(({ score }) => score)).toEqual([1, 0, 0]);
      }),
      { ...SEEDED, numRuns: 10, examples: [[9007199254740992n]] },
    );
  });

  test.each([
    ['{"maximum": 9007199254740992}', "9007199254740993 is greater than 9007199254740992."],
    ['{"multipleOf": 2}', "9007199254740993 is not a multiple of 2."],
    ['{"enum": [0.5, 9007199254740992]}', "Instance does not match any of [0.5,9007199254740992]."],
    ['{"type": "integer", "multipleOf": 3, "minimum": 0.5}', "Matches the schema."],
  ])("the reason from %s has every digit", (schema, reason) => {
    expect(bySchema(schema, "9007199254740993").reason).toBe(reason);
  });

  test("a long fraction is no integer", () => {
    expect(bySchema('{"type": "integer"}', "9007199254740993.5").score).toBe(0);
  });
});
