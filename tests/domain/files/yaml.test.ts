import { toValues } from "@domain/files/columns.ts";
import fc from "fast-check";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { SEEDED, textWith } from "../property.ts";
import { gridOf } from "./read.ts";

const LIST = "- q: Tee, grün\n  a: no\n- q: 00731\n  a: 2.10\n";

test.each([
  ["a list", LIST],
  ["a list with a comment and Windows line ends", `# Rows\n---\n${LIST}`.replaceAll("\n", "\r\n")],
  ["a list under a key", `version: 2\nrows:\n${LIST}`],
  ["a row in each document", "q: Tee, grün\na: no\n---\nq: 00731\na: 2.10\n---\n"],
  ["rows in braces", '- {q: "Tee, grün", a: no}\n- item: {q: 00731, a: 2.10}\n'],
  ["aliases", "- &first\n  q: Tee, grün\n  a: no\n- <<: *first\n  q: 00731\n  a: 2.10\n"],
])("%s gives its rows, under any file name", async (_name, content) => {
  for (const name of ["rows.yaml", "rows.csv", "Pasted rows"]) {
    expect(await gridOf(content, {}, name)).toEqual([
      ["q", "a"],
      ["Tee, grün", "no"],
      ["00731", "2.10"],
    ]);
  }
});

test.each([
  ...["9007199254740993", "1e3", "0x1F", "True", "null", "~", "2024-03-05", "12:30", ".inf", ""].map(
    (text) => [text, text],
  ),
  ["|\n    one\n    two", "one\ntwo\n"],
  [
    '[2.10, "2.10", 007, no, true, {id: 9007199254740993}]',
    '[2.10,"2.10","007","no",true,{"id":9007199254740993}]',
  ],
])("the value %j reads %j", async (typed, text) => {
  expect(await gridOf(`- a: ${typed}\n`)).toEqual([["a"], [text]]);
});

test("any text that a YAML writer wrote comes back", async () => {
  const text = textWith(": ", " #", "- ", "\n", '"', "'", "*", "&", "no", "1.0");
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 3 }), async (rows) => {
      const content = stringify(rows.map((row) => toValues(["a", "b"], row)));
      expect(await gridOf(content, {}, "rows.yml")).toEqual([["a", "b"], ...rows]);
    }),
    SEEDED,
  );
});

test.each([
  ["settings", "name: Triage\nmodel: small\n", "not a table"],
  ["settings with lists", "models: [a, b]\nchecks:\n  - type: exact\n", "not a table"],
  ["a list of texts", "- tea\n- milk\n", "item 1 has no named values"],
  ["a tab for an indent", "- a: 1\n\tb: 2\n", "Line 2 is not valid YAML"],
  ["a repeated key", "- a: x\n  a: y\n", "Line 2 is not valid YAML. Map keys must be unique"],
  ["an alias to nothing", "- a: *b\n", "not valid YAML. Unresolved alias"],
  ["a row that holds itself", "- &row\n  a: *row\n", "nested too deep"],
  [
    "aliases that multiply a text",
    `- a: &t ${"x".repeat(100_000)}\n${"- a: *t\n".repeat(300)}`,
    "limit of 20 MB",
  ],
  ["too large a file", "- a: b\n".repeat(150_000), "limit of 1 MB for YAML"],
])("%s is refused", async (_name, content, cause) => {
  await expect(gridOf(content)).rejects.toThrow(cause);
});

test("prose in a YAML file is refused, and a column that looks like YAML can be read as CSV", async () => {
  await expect(gridOf("Just some\nwords\n", {}, "notes.yaml")).rejects.toThrow("not a table");
  expect(await gridOf("Q: a\nQ: b\n", { format: "csv" })).toEqual([["Q: a"], ["Q: b"]]);
});

test("a .csv file whose cells look like keys is a table", async () => {
  expect(await gridOf("Q: text,A: label\nQ: hi,A: yo", {}, "pairs.csv")).toEqual([
    ["Q: text", "A: label"],
    ["Q: hi", "A: yo"],
  ]);
});
