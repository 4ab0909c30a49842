import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  fillTemplate,
  findVariables,
  hasUnmatchedBraces,
  missingVariables,
  parseTemplate,
  valueOf,
} from "../../supabase/functions/_shared/domain/template.ts";
import { SEEDED, textWith } from "./property.ts";

const COMPOSED = "citt\u00E0";
const DECOMPOSED = "citta\u0300";

describe("what is a variable", () => {
  test("a JSON example needs no escaping", () => {
    const template = 'Reply as {"tag": "{topic}", "extra": {}} for: {note}';
    expect(findVariables([template])).toEqual(["note", "topic"]);
    expect(fillTemplate(template, { topic: "T", note: "N" })).toBe(
      'Reply as {"tag": "T", "extra": {}} for: N',
    );
  });

  test.each([
    ["{x}", "V"],
    ["{ x\t}", "V"],
    ["{{x}}", "V"],
    ["{{ x }}", "V"],
    ["{{{x}}}", "{V}"],
    ["{{x}", "{V"],
    ["{x}}", "V}"],
    ["{x}{x}", "VV"],
    ["{{x} and {x}}", "{V and V}"],
    ['{"a":{"b":{x}}}', '{"a":{"b":V}}'],
    ['{"a":{{x}}}', '{"a":V}'],
    ["\\{x} {x}", "{x} V"],
    ["\\{{x}}", "{{x}}"],
    ["\\\\{x}", "\\{x}"],
  ])("%s fills as %s", (template, filled) => {
    expect(fillTemplate(template, { x: "V" })).toBe(filled);
  });

  test.each([
    "{}",
    "{ }",
    "{{}}",
    "\\d{3}-\\d{2,4}",
    "{٣}",
    "{...}",
    "{a, b}",
    "{a: 1}",
    '\\{"a": 1\\}',
    "if (ready) {\n  return total\n}",
    "} {",
    "{open",
  ])("%j is sent as typed", (text) => {
    expect(parseTemplate(text)).toEqual([{ kind: "text", text }]);
  });

  test.each(["天気", "नाम", "نام\u200Cها", "𠮷田", "first name", "user.e-mail", "_", "2nd"])(
    "{%s} is a variable",
    (name) => {
      expect(findVariables([`{${name}}`])).toEqual([name]);
    },
  );

  test("names are gathered over all messages, once each and sorted", () => {
    expect(findVariables([`{天気} / {${DECOMPOSED}}`, `{${COMPOSED}} {{a}}`])).toEqual([
      "a",
      COMPOSED,
      "天気",
    ]);
  });

  test("a variable's span covers it as typed", () => {
    expect(parseTemplate("\\{a} {{ b }}!")).toEqual([
      { kind: "text", text: "{a} " },
      { kind: "variable", name: "b", from: 5, to: 12 },
      { kind: "text", text: "!" },
    ]);
  });

  test("the parts of any text without a backslash add up to that text", () => {
    const texts = textWith("{", "}", "{a}", "{{", "}}", "a", " ", '"', "\n", "1");
    const property = fc.property(texts, (text) => {
      fc.pre(!text.includes("\\"));
      const typed = parseTemplate(text).map((part) =>
        part.kind === "text" ? part.text : text.slice(part.from, part.to),
      );
      expect(typed.join("")).toBe(text);
    });
    fc.assert(property, SEEDED);
  });

  test.each([
    ["opening braces", "{".repeat(1_000_000), 0],
    ["spaces in an open brace", `{{${" ".repeat(1_000_000)}`, 0],
    ["escapes", "\\{a}".repeat(200_000), 0],
    ["combining marks", `{a${"\u0301\u0316".repeat(500_000)}}`, 1],
  ])("a huge run of %s is parsed", (_, text, variables) => {
    expect(findVariables([text])).toHaveLength(variables);
  });
});

describe("filling", () => {
  test("a value is never searched for variables", () => {
    expect(fillTemplate("A={a} B={b}", { a: "see {b} and {{x", b: "{a}" })).toBe("A=see {b} and {{x B={a}");
  });

  test.each([`3 < 5 & "it's" <ok>`, "$& $1 $` $$", "\\{x}", " \r\n", DECOMPOSED])("%j is unchanged", (x) => {
    expect(fillTemplate("Check {x}", { x })).toBe(`Check ${x}`);
  });

  test("no value is ever changed", () => {
    const values = textWith("{a}", "{b}", "{", "}", "\\", "$&", "$'");
    const property = fc.property(values, values, (a, b) => {
      expect(fillTemplate("<{a}{{b}}|{a}>", { a, b })).toBe(`<${a}${b}|${a}>`);
    });
    fc.assert(property, SEEDED);
  });

  test.each([
    [COMPOSED, DECOMPOSED],
    [DECOMPOSED, COMPOSED],
  ])("composed and decomposed accents match", (variable, column) => {
    expect(fillTemplate(`{${variable}}`, { [column]: "Roma" })).toBe("Roma");
    expect(valueOf({ [column]: "Roma" }, variable)).toBe("Roma");
    expect(missingVariables([variable], [column])).toEqual([]);
  });

  test.each(["__proto__", "constructor", "toString"])("{%s} is a name like any other", (name) => {
    expect(findVariables([`{${name}}`])).toEqual([name]);
    expect(fillTemplate(`[{${name}}]`, {})).toBe("[]");
    expect(valueOf({}, name)).toBeUndefined();
    expect(missingVariables([name], [])).toEqual([name]);
    expect(fillTemplate(`[{${name}}]`, JSON.parse(`{"${name}": "own"}`))).toBe("[own]");
  });

  test("an empty cell is a value, and a missing column is not", () => {
    expect(valueOf({ text: "" }, "text")).toBe("");
    expect(missingVariables(findVariables(["Rewrite {text} for {audience}"]), ["text"])).toEqual([
      "audience",
    ]);
  });
});

test.each([
  ["", false],
  ['{"a": {b}}', false],
  ["{a", true],
  ["{a}}", true],
])("unmatched braces in %j: %s", (text, unmatched) => {
  expect(hasUnmatchedBraces(text)).toBe(unmatched);
});
