import fc from "fast-check";
import { expect, test } from "vitest";
import { cleanText, truncate } from "../../supabase/functions/_shared/domain/text.ts";
import { SEEDED, textWith } from "./property.ts";

test("cleaning replaces NUL and lone surrogates, and keeps the rest", () => {
  expect(cleanText("a\0b\uD83D c\uDE00 😀\r\n\t绿茶")).toBe("a\uFFFDb\uFFFD c\uFFFD 😀\r\n\t绿茶");
});

test("cleaned text is what survives a trip through UTF-8, less NUL", () => {
  const property = fc.property(textWith("\0", "\uD83D", "\uDE00", "😀"), (text) => {
    expect(cleanText(text)).toBe(Buffer.from(text).toString().split("\0").join("\uFFFD"));
  });
  fc.assert(property, SEEDED);
});

test.each([
  ["abcde", 5, "abcde"],
  ["abcdef", 5, "abcd…"],
  ["😀😀😀", 3, "😀😀😀"],
  ["😀😀😀😀", 3, "😀😀…"],
  ["abe\u0301cd", 4, "ab…"],
  ["a🇳🇴🇸🇪", 3, "a…"],
  ["a🇳🇴🇸🇪", 4, "a🇳🇴…"],
  ["abc", 1, "…"],
  ["abc", 0, ""],
])("%s truncated at %d is %s", (text, max, truncated) => {
  expect(truncate(text, max)).toBe(truncated);
});

test("truncated text is a well-formed beginning that fits", () => {
  const property = fc.property(
    textWith("😀", "e\u0301", "a"),
    fc.integer({ min: 1, max: 30 }),
    (text, max) => {
      const short = truncate(text, max);
      expect([...short].length).toBeLessThanOrEqual(max);
      expect(short.isWellFormed()).toBe(true);
      expect(text.startsWith(short.replace(/…$/, ""))).toBe(true);
      expect(short === text).toBe([...text].length <= max);
    },
  );
  fc.assert(property, SEEDED);
});
