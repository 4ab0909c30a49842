import fc from "fast-check";
import { expect, test } from "vitest";
import {
  readStopSequences,
  writeStopSequences,
} from "../../supabase/functions/_shared/domain/prompts/stop-sequences.ts";
import {
  readTypedNumber,
  stepNumber,
  writeNumber,
} from "../../supabase/functions/_shared/domain/typed-number.ts";
import { SEEDED } from "./property.ts";

test.each([
  ["2,50", 2.5],
  ["0,01", 0.01],
  ["0,125", 0.125],
  ["1,250", 1250],
  ["12,345.5", 12345.5],
  ["1 250,5", 1250.5],
  ["$ 2.50", 2.5],
  ["−0,5", -0.5],
  ["+3.", 3],
  ["１２", 12],
  ["1e-3", 0.001],
  [" ", null],
])("%j is read as %s", (typed, value) => {
  expect(readTypedNumber(typed)).toEqual({ value });
});

test.each([
  ...["abc", "2k", "2 50", "1,2,3", "2$50", "0x10", "Infinity", "1e999", "-", "+-1", "$"].map((typed) => [
    typed,
    {},
    "Enter a number.",
  ]),
  ["105", { min: 1, max: 20, whole: true }, "Enter a whole number from 1 to 20."],
  ["2.5", { min: 1, whole: true }, "Enter a whole number of 1 or more."],
  ["-2.01", { min: -2, max: 2 }, "Enter a number from −2 to 2."],
  ["0", { above: 0, max: 1000 }, "Enter a number above 0, up to 1,000."],
  ["9007199254740993", { whole: true }, "This has more digits than can be kept exactly."],
  ["0.12345678901234567891", {}, "This has more digits than can be kept exactly."],
])("%j is refused, and neither clamped nor rounded", (typed, bounds, problem) => {
  expect(readTypedNumber(typed, bounds)).toEqual({ value: NaN, problem });
});

test("a number reads back as it was written, and steps without binary noise", () => {
  const numbers = fc.double({ noNaN: true, noDefaultInfinity: true }).filter((value) => value !== 0);
  fc.assert(
    fc.property(numbers, (value) => readTypedNumber(writeNumber(value)).value === value),
    SEEDED,
  );
  expect(stepNumber(0.1, 0.2)).toBe("0.3");
});

test.each([
  [" END, ,STOP ", ["END", "STOP"]],
  [String.raw`\n, \n\nUser:\s`, ["\n", "\n\nUser: "]],
  [String.raw`a\,b, \\n, \d`, ["a,b", "\\n", "\\d"]],
  [String.raw`a\\, b`, ["a\\", "b"]],
])("the stop sequences %j are %j", (line, sequences) => {
  expect(readStopSequences(line)).toEqual(sequences);
});

test("any stop sequences read back as they were written", () => {
  const sequence = fc.string({ unit: fc.constantFrom(..." ,\\\n\r\tnsa\u00a0"), minLength: 1 });
  fc.assert(
    fc.property(fc.array(sequence, { maxLength: 4 }), (sequences) => {
      expect(readStopSequences(writeStopSequences(sequences))).toEqual(sequences);
    }),
    SEEDED,
  );
});
