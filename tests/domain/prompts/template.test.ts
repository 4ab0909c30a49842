import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { callGroups } from "../../../supabase/functions/_shared/domain/runs/estimate.ts";
import {
  fillEvaluator,
  isFilledFromRows,
} from "../../../supabase/functions/_shared/domain/evaluators/evaluator-template.ts";
import { DEFAULT_PARAMETERS } from "../../../supabase/functions/_shared/domain/prompts/prompt.ts";
import {
  escapeVariables,
  fillTemplate,
  findVariables,
  hasUnmatchedBraces,
  missingVariables,
  parseTemplate,
  readValues,
  valueOf,
} from "../../../supabase/functions/_shared/domain/prompts/template.ts";
import {
  inputColumns,
  unreadColumns,
} from "../../../supabase/functions/_shared/domain/prompts/variable-columns.ts";
import { readVariables } from "../../../supabase/functions/_shared/domain/prompts/variable.ts";
import { SEEDED, textWith } from "../property.ts";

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
    "{[0]}",
    "{3[0]}",
    "{a[]}",
    "{a[i]}",
    "{a [0]}",
    "{a[0]b}",
    '{"a": [0]}',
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
    ["steps", `{a${".b[0]".repeat(200_000)}}`, 1],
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

describe("paths", () => {
  const row = {
    turns: '["hi","bye"]',
    order: `{"city": "K\\u00f6ln \\"Süd\\"", "id": 9007199254740993, "total": 2.10, "paid": false, "note": null,
      "items": [{"9": 1.0, "2": 1e3}, ["x"]], "${DECOMPOSED}": "Roma", "twice": 1, "twice": 2, "next": "{turns}"}`,
    "user.address": '{"zip": "00731"}',
    user: '{"address": {"zip": "other"}, "name": "from JSON"}',
    "user.name": "from its column",
    plain: "['hi']",
    empty: "",
  };

  test.each([
    ["Ask {turns[0]}", "Ask hi"],
    ["{{ turns[1] }} {turns.0}", "bye hi"],
    ["{order.city}", 'Köln "Süd"'],
    ["{order.id} {order.total} {order.paid} [{order.note}]", "9007199254740993 2.10 false []"],
    ["{order.items[0]}", '{"9": 1.0, "2": 1e3}'],
    ["{order.items[1][0]} {order.items[0].9}", "x 1.0"],
    [`{order.${COMPOSED}}`, "Roma"],
    ["{order.twice}", "2"],
    ["{order.next}", "{turns}"],
    ["{user.name}", "from its column"],
    ["{user.address.zip}", "00731"],
    ["\\{turns[0]}", "{turns[0]}"],
  ])("%s fills as %s", (template, filled) => {
    expect(fillTemplate(template, row)).toBe(filled);
    expect(readValues(findVariables([template]), row).problem).toBeUndefined();
  });

  test.each([
    ["turns[2]", '"turns" does not hold it'],
    ["turns.length", '"turns" does not hold it'],
    ["order.constructor", '"order" does not hold it'],
    ["order.city[0]", '"order" does not hold it'],
    ["order.note.text", '"order" does not hold it'],
    ["plain[0]", '"plain" is not JSON'],
    ["empty.a", '"empty" is empty'],
    ["absent[0]", '"absent" is empty'],
  ])("a row that lacks {%s} says so", (name, why) => {
    expect(readValues([name], row)).toEqual({ values: {}, problem: `There is no {${name}}: ${why}.` });
  });

  test("JSON that is nested without end is a problem of that row", () => {
    expect(readValues(["a[0]"], { a: "[".repeat(500_000) }).problem).toContain("{a[0]}");
  });

  test("any JSON value is filled as it is written", () => {
    const property = fc.property(fc.jsonValue(), fc.integer({ min: 0, max: 4 }), (value, indent) => {
      const written = JSON.stringify(value, null, indent);
      const filled = fillTemplate("{a.b[1]}", { a: `{"b": [0, ${written} ]}` });
      expect(filled).toBe(typeof value === "string" ? value : value === null ? "" : written);
    });
    fc.assert(property, SEEDED);
  });

  test("a path needs its root column, or one with its whole name", () => {
    const variables = ["order.city", "turns[0]", "user.name", "Mr. X", "orders.id"];
    const columns = ["order", "turns", "user.name", "user", "Mr"];
    expect(missingVariables(variables, columns)).toEqual(["Mr. X", "orders.id"]);
    expect(unreadColumns(columns, variables)).toEqual(["user", "Mr"]);
  });

  test("a form asks once for each root, as JSON, unless the dataset or the task has the whole name", () => {
    const variables = ["order.city", "order.id", "turns[0]", "user.name", "shop.name", "note"];
    const inputs = inputColumns(variables, ["user.name"], readVariables([{ name: "shop.name" }]));
    expect(inputs.map(({ name, type }) => [name, type])).toEqual([
      ["order", "object"],
      ["turns", "array"],
      ["user.name", undefined],
      ["shop.name", "string"],
      ["note", undefined],
    ]);
  });
});

describe("an evaluator's variables", () => {
  const row = { city: "Rome {x}", order: '{"id": 2.10}', blank: " " };
  const contains = (text) => ({ type: "contains", goal: "{note}", options: { text, negate: true } });

  test("a rubric and a contains text are filled, and nothing else is", () => {
    const judge = { type: "judge", goal: "Mentions {city}", instructions: "\\{city} {order.id}" };
    expect(fillEvaluator(judge, row)).toMatchObject({
      evaluator: { goal: "Mentions Rome {x}", instructions: "{city} 2.10" },
    });
    expect(fillEvaluator(contains("{city}"), row)).toEqual({ ok: true, evaluator: contains("Rome {x}") });
    const regex = { type: "regex", goal: "{city}", options: { pattern: "\\p{L}{city}" } };
    expect(fillEvaluator(regex, row)).toEqual({ ok: true, evaluator: regex });
  });

  test.each(["order.city", "blank"])("a row with no {%s} to look for is a problem, not a score", (name) => {
    expect(fillEvaluator(contains(`{${name}}`), row)).toEqual({
      ok: false,
      problem: expect.stringContaining(`{${name}}`),
    });
  });

  test("a rubric that would fill to gigabytes is not built", () => {
    const filled = fillEvaluator({ type: "judge", goal: "{a}".repeat(6000) }, { a: "x".repeat(1_000_000) });
    expect(filled).toEqual({ ok: false, problem: expect.stringContaining("over the limit") });
  });

  test("a run's evaluator that recorded no columns keeps its braces", () => {
    const judge = { type: "judge", goal: "{order.city} {answer}", expected_column: "answer" };
    expect(isFilledFromRows({ ...judge, variables: ["order"] })).toBe(true);
    expect(isFilledFromRows({ ...judge, variables: [] })).toBe(false);
  });

  test("escaping makes text of the other variables", () => {
    const escaped = escapeVariables("{a} {{b}} \\{c} {d[0]} {}", ["a"]);
    expect(fillTemplate(escaped, { a: "A" })).toBe("A {{b}} {c} {d[0]} {}");
  });
});

describe("an estimate", () => {
  const caller = { provider: "p", model: "m", parameters: DEFAULT_PARAMETERS };
  function groups({ content = "Hi", rubric = "", tools = [] }) {
    const prompt = { messages: [{ role: "user", content }], tools, response_schema: "" };
    return callGroups({
      rows: 10,
      repeats: 1,
      columns: [{ name: "order", total: 40_000, largest: 5000 }],
      someRows: [{ order: JSON.stringify({ city: "x".repeat(40), rest: "y".repeat(3900) }) }],
      configs: [{ ...caller, prompt }],
      judges: [{ ...caller, rubric }],
    });
  }
  const [plain, plainJudge] = groups({});

  test("expects a path to be as long as in the first rows, and at most as long as its column", () => {
    const [generation] = groups({ content: "Hi{order.city}" });
    expect(generation.input - plain.input).toBe(10);
    expect(generation.max_input - plain.max_input).toBe(4000);
    expect(generation.largest_input - plain.largest_input).toBe(5000);
  });

  test("counts a rubric's variables and the tools in the judge's input", () => {
    expect(groups({ rubric: "{order}" })[1].input - plainJudge.input).toBe(1000);
    const [, judge] = groups({ tools: [{ name: "ring", description: "d".repeat(4000) }] });
    expect(judge.input - plainJudge.input).toBeGreaterThan(1000);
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
