import { expect, test } from "vitest";
import {
  compareNumbers,
  isExactNumber,
  isJsonObject,
  parseJson,
  readNumber,
  stringifyJson,
} from "../../supabase/functions/_shared/domain/exact-json.ts";

test.each([
  "9007199254740993",
  '{"order":{"ids":[-9007199254740993,0.12345678901234567890123,1e400]}}',
  '{"__proto__":{"id":9007199254740993}}',
  '{"isLosslessNumber":true,"value":"12"}',
  '{"toJSON":"text"}',
  '{"reason":{"10":[],"9":null},"2":true,"__proto__":"\\"1\\":"}',
])("%s is written as it was read", (text) => {
  expect(stringifyJson(parseJson(text))).toBe(text);
});

test("ordinary JSON reads and indents as the built-in does, and a repeated key keeps its last value", () => {
  const text = '{"a":1,"b":[2.5,{},[],null,"é\\n"],"a":3e0}';
  expect(parseJson(text)).toEqual(JSON.parse(text));
  expect(stringifyJson(parseJson(text), 2)).toBe(JSON.stringify(JSON.parse(text), null, 2));
  expect(() => parseJson('{"a":1,}')).toThrow(SyntaxError);
});

test("an exact number is told from an object, and compared by value", () => {
  expect(isExactNumber(parseJson('{"isLosslessNumber":true,"value":"12"}'))).toBe(false);
  expect(isJsonObject(parseJson("9007199254740993"))).toBe(false);
  expect(compareNumbers(readNumber("9007199254740993"), readNumber("9007199254740992"))).toBe(1);
  expect(compareNumbers(readNumber("100000000000000000000"), 1e20)).toBe(0);
});

test.each(["#", "[#]", "[0,#]", '{"a":#}', '{"a":\n\t#}'])("no number is rounded in %j", (frame) => {
  for (const number of [
    "9007199254740993",
    "-9007199254740993",
    "0.12345678901234567890",
    "1e400",
    "-1.5E-400",
  ]) {
    const text = frame.replace("#", number);
    expect(stringifyJson(parseJson(text))).toBe(text.replace(/\s/g, ""));
  }
});
