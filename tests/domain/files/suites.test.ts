import { importChosenFiles } from "@domain/suites/chosen-files.ts";
import { expect, test } from "vitest";

const importFiles = (files) =>
  importChosenFiles(Object.entries(files).map(([name, text]) => new File([text], name)));
const recordsOf = ({ table }) =>
  table.rows.map((row) => Object.fromEntries(table.columns.map((name, index) => [name, row[index]])));

const CONFIG = `providers: [openai:gpt-4.1-mini]
prompts: ['Reply as {"a": 1} about {{ word }}']
tests: file://data/tests.csv
`;
const TESTS = 'word,__expected1,__expected2\n007,"contains-any: thé, tea",\nrain,wet,not-icontains:dry\n';

test.each([
  ["clean", TESTS],
  ["with a BOM and CRLF", `\uFEFF${TESTS.replaceAll("\n", "\r\n")}`],
  ["as UTF-16", Buffer.from(`\uFEFF${TESTS}`, "utf16le")],
  [
    "with semicolons",
    "word;__expected1;__expected2\n007;contains-any: thé, tea;\nrain;wet;not-icontains:dry\n",
  ],
])("a configuration finds its tests among the chosen files, %s", async (_, tests) => {
  const suite = await importFiles({ "tests.csv": tests, "promptfooconfig.yaml": CONFIG });
  expect(suite.problems).toEqual([]);
  expect(suite.prompts[0].messages).toEqual([{ role: "user", content: 'Reply as {"a": 1} about {word}' }]);
  expect(recordsOf(suite).map(({ word, assert }) => [word, JSON.parse(assert)])).toEqual([
    ["007", [{ type: "contains-any", value: ["thé", "tea"] }]],
    [
      "rain",
      [
        { type: "equals", value: "wet" },
        { type: "not-icontains", value: "dry" },
      ],
    ],
  ]);
});

test.each([
  [{ "c.yaml": CONFIG }, "tests.csv is not among the files"],
  [{ "c.yaml": CONFIG, "d.yaml": CONFIG }, "both configurations"],
  [{ "a.csv": TESTS, "b.csv": TESTS }, "None of these"],
  [{ "c.yaml": CONFIG.replace("word", "word | upper"), "tests.csv": TESTS }, "only assay import runs"],
  [{ "c.yaml": CONFIG.replace("tests.csv", "*.csv"), "tests.csv": TESTS }, "wildcard"],
])("%j is refused with its cause", async (files, message) => {
  await expect(importFiles(files)).rejects.toThrow(message);
});

test("code, and two files of one name, are problems with a place", async () => {
  const { problems, table } = await importFiles({
    "n.txt": "note",
    "c.yaml": `prompts: ["{{a}}"]
tests:
  - vars: { a: "file://one/n.txt" }
  - vars: { a: "file://two/n.txt" }
  - vars: { a: x }
    assert: [{ type: python, value: "True" }]
`,
  });
  expect(table.rows).toHaveLength(1);
  expect(problems.join("\n")).toMatch(/c\.yaml:4\b.*have one name[^]*c\.yaml:6\b.*It is code/);
});

test("tests that any output would pass are counted in a note", async () => {
  const { notes } = await importFiles({ "tests.csv": "word,Expected\ntea,hot\nrain,wet\n" });
  expect(notes.join()).toContain("Any output passes 2 of the 2 tests");
});
