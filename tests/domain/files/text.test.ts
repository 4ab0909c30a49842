import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { matchColumns, namingProblem, renameColumns, toValues } from "@domain/files/columns.ts";
import { describe, expect, test } from "vitest";
import { hasOutsideData } from "../../support/outside-data.ts";
import { gridOf, read } from "./read.ts";

const CLEAN = 'item,note,code\nTee grün,"hot, sweet",00731\nCafé,cold,2.10\n';
const GRID = [
  ["item", "note", "code"],
  ["Tee grün", "hot, sweet", "00731"],
  ["Café", "cold", "2.10"],
];
const separatedBy = (separator) => GRID.map((row) => row.join(separator)).join("\n");
const objects = GRID.slice(1).map((row) => JSON.stringify(toValues(GRID[0], row)));

test.each([
  ["clean", CLEAN],
  ["a byte-order mark and Windows line ends", `\uFEFF"item"${CLEAN.slice(4).replaceAll("\n", "\r\n")}`],
  ["old Mac line ends", CLEAN.replaceAll("\n", "\r")],
  ["mixed line ends", CLEAN.replace("\n", "\r\n")],
  ["semicolons", separatedBy(";")],
  ["tabs", separatedBy("\t")],
  ["pipes", separatedBy("|")],
  ["a space after each comma", 'item, note, code\nTee grün, "hot, sweet", 00731\nCafé, cold, 2.10'],
  ["Excel's separator line", `sep=;\r\n${separatedBy(";")}`],
  ["Windows-1252", Buffer.from(separatedBy(";"), "latin1")],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le")],
  ["big-endian UTF-16 with no mark", Buffer.from(CLEAN, "utf16le").swap16()],
  ["a title and a blank line", `Drinks\n\n${CLEAN}`],
  ["a title with a comma, over semicolons", `Drinks, March\n\n${separatedBy(";")}`],
  ["export details", `Source,till,\nRows,2,\n,,\n${CLEAN}`],
  ["empty rows", `\n${CLEAN.replace("\nCafé", "\n\n  \nCafé")},,\n,,\n`],
  ["an empty last column", CLEAN.replaceAll("\n", ",\n")],
  ["spaces in the header", CLEAN.replace("item,", "item ,")],
  ["a code fence", `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ["JSON Lines", objects.join("\r\n")],
  ["JSON Lines of items", objects.map((object) => `{"item": ${object}}`).join("\n")],
  ["details in comments", `# Exported: March, week 2, Monday\n# Source: till\n${CLEAN}`],
  ["a JSON array", `[\n${objects.join(",\n")}\n]`],
  ["a JSON array in an object", `{\n"version": 2, "rows": [${objects.join()}]}`],
])("%s gives the same table", async (_name, content) => {
  expect(await gridOf(content)).toEqual(GRID);
});

test.each([
  [
    "ware;preis\nTee, grün;3,50\n",
    [
      ["ware", "preis"],
      ["Tee, grün", "3,50"],
    ],
  ],
  ["# Source: till\nnote\nfine\n", [["note"], ["fine"]]],
  ["note\nTo do: call\n- buy tea\n", [["note"], ["To do: call"], ["- buy tea"]]],
  ["note\nwait; then go\nfine\n", [["note"], ["wait; then go"], ["fine"]]],
  ["note\nyes, do\nno, never\nwell, maybe\n", [["note"], ["yes, do"], ["no, never"], ["well, maybe"]]],
  ["Notes from March\n\nnote\nfine\n", [["note"], ["fine"]]],
  [
    'size,n\n5" nail,"a ""b"""\n',
    [
      ["size", "n"],
      ['5" nail', 'a "b"'],
    ],
  ],
  [
    "a,b\n'=quoted',=1+1\n",
    [
      ["a", "b"],
      ["'=quoted'", "=1+1"],
    ],
  ],
  [
    '{"z": 2.10, "1": 12345678901234567890, "o": {"a": [1.0, null]}, "n": null}',
    [
      ["z", "1", "o", "n"],
      ["2.10", "12345678901234567890", '{"a":[1.0,null]}', ""],
    ],
  ],
])("%j is read as it was meant", async (content, grid) => {
  expect(await gridOf(content)).toEqual(grid);
});

test.each([
  ["q,answer,answer\n2+2,4,four\n", ["q", "answer", "answer_2"], 'Two columns are named "answer"'],
  ['{"a": 1}\n{"a": NaN}', ["a"], "NaN was read as empty, first in line 2"],
  ['{"a": 1, "a": 2}', ["a", "a_2"], 'Two columns are named "a"'],
  [",a\n0,x\n1,y\n", ["column_1", "a"], "Column 1 has no name"],
  ["a,b\nx,1\ny,2\nTotal,3\n", ["a", "b"], "Row 4 looks like a row of totals"],
  ["a,b\n,kg\nx,1\ny,2\n", ["a", "b"], "Row 2 has text where"],
  ["a,b\n1,2\n3\n4,5\n", ["a", "b"], "Row 3 is the first with too few cells"],
])("%j is kept whole, with a warning", async (content, columns, warning) => {
  const { table, warnings } = await read(content);
  expect(table.columns).toEqual(columns);
  expect(warnings.join()).toContain(warning);
});

test.each([
  [
    '\uFEFF"ticket",label\r\nlamp flickers,fault\r\n',
    [
      ["ticket", "label"],
      ["lamp flickers", "fault"],
    ],
  ],
  [
    "bin,ver\n00731,2.10\n",
    [
      ["bin", "ver"],
      ["00731", "2.10"],
    ],
  ],
  [
    "Artikel;Preis, netto\nApfel;3,50\n",
    [
      ["Artikel", "Preis, netto"],
      ["Apfel", "3,50"],
    ],
  ],
  [
    "Name, Vorname, Titel;Ort\nRoth, Eva, Dr.;Bonn\n",
    [
      ["Name, Vorname, Titel", "Ort"],
      ["Roth, Eva, Dr.", "Bonn"],
    ],
  ],
  [
    "id,pros; cons\n1,fast;dear\n",
    [
      ["id", "pros; cons"],
      ["1", "fast;dear"],
    ],
  ],
  [
    "city\tlat,lon\nRome\t41,12\n",
    [
      ["city", "lat,lon"],
      ["Rome", "41,12"],
    ],
  ],
  [
    '{"id": 9007199254740993, "ids": [9007199254740993]}\n',
    [
      ["id", "ids"],
      ["9007199254740993", "[9007199254740993]"],
    ],
  ],
])("%j is read without a doubt", async (content, [columns, ...rows]) => {
  expect(await read(content)).toMatchObject({ table: { columns, rows }, warnings: [] });
});

test("Python's NaN is an empty cell, and its Infinity is text", async () => {
  const line = '{"a": NaN, "b": Infinity, "c": -Infinity, "d": "NaN \\" NaN", "e": [NaN, Infinity]}';
  for (const content of [line, `[${line}]`])
    expect((await gridOf(content))[1]).toEqual([
      "",
      "Infinity",
      "-Infinity",
      'NaN " NaN',
      '[null,"Infinity"]',
    ]);
});

test("an escaped NUL in JSON is replaced, with a warning", async () => {
  expect(await read('{"a": "x\\u0000y"}')).toMatchObject({
    table: { rows: [["x\uFFFDy"]] },
    warnings: [expect.stringContaining("first in sample 1")],
  });
});

test("a NUL is replaced, with a warning, and a long cell is whole", async () => {
  const long = "x,\n".repeat(70_000);
  const { table, warnings } = await read(`a,b\n"${long}",y\0z\n`);
  expect(table.rows).toEqual([[long, "y\uFFFDz"]]);
  expect(warnings).toEqual([expect.stringContaining("first in sample 1")]);
});

describe("refusals", () => {
  test.each([
    ["nothing", "", "The file is empty."],
    ["only a header", "a,b\n", "no rows under its header"],
    ["a cell too many", "a,b\n1,2\n3,4,5\n6,7\n", "Row 3 has 3 cells, but the header in row 1 has 2"],
    ["an open quote", 'a,b\n1,"x\n2,y\n', "Row 2 opens a quote"],
    ["a quote that swallows a row", 'a,b\n1,"x\n2,"y"\n3,z\n', "Row 2 opens a quote"],
    ["broken JSON", '{"a": 1}\n{"a": None}\n', "Line 2 is not valid JSON"],
    ["a JSON list of texts", '[\n"a",\n"b"\n]', "Item 1 is not an object"],
    ["a list as Python prints it", "[{'a': 1},\n{'a': 2}]", "Line 1 is not valid JSON"],
    ["settings", "[server]\nport = 80\nhost = here\n", "code or settings, not a table"],
    ["a row that is no object", '{"a": 1}\n[2]\n', "Line 2 is not an object"],
    ["endless nesting", `{"a": ${"[".repeat(100_000)}`, "nested too deep"],
    [
      "damaged UTF-8",
      Buffer.concat([Buffer.from("a\né\n"), Buffer.from([0xe9])]),
      "Line 3 is not valid UTF-8",
    ],
    ["an old workbook", Buffer.from([0xd0, 0xcf, 0x11, 0xe0, 1]), "an old .xls workbook"],
    ["too many rows", `a\n${"1\n".repeat(100_001)}`, "limit of 100,000 rows"],
    ["too many lines", '{"a":1}\n'.repeat(100_001), "limit of 100,000 rows"],
    ["too many columns", `${"a,".repeat(200)}a\n${"1,".repeat(200)}1`, "limit of 200 columns"],
    ["a row of five million commas", `a,b\n1,2\n${",".repeat(5e6)}`, "limit of 200 columns"],
    [
      "too large a cell",
      `a\n${"é".repeat(2 ** 19 + 1)}`,
      'Row 2, column "a" is over the limit of 1 MB a cell',
    ],
    ["too large a file", Buffer.alloc(5 * 2 ** 20 + 1), "limit of 5 MB"],
  ])("%s", async (_name, content, cause) => {
    await expect(gridOf(content)).rejects.toThrow(cause);
  });
});

test("each guess is reported, and can be corrected", async () => {
  expect((await read("Title\n\na;b\n1;2")).settings).toEqual({
    format: "csv",
    encoding: "utf-8",
    separator: "semicolon",
    header: true,
    headerRow: 3,
  });
  expect(await gridOf("a;b\n1;2", { separator: "none", headerRow: 0 })).toEqual([
    ["column_1"],
    ["a;b"],
    ["1;2"],
  ]);
});

test("columns are matched to variables loosely, and never two to one", () => {
  expect(matchColumns(["Ticket Text", "Label", "label", "other"], ["ticket_text", "label"])).toEqual([
    "ticket_text",
    "Label",
    "label",
    "other",
  ]);
  expect(matchColumns(["A", "a "], ["a"])).toEqual(["a", "a "]);
  expect(renameColumns({ columns: ["a", "b"], rows: [["1", "2"]] }, [null, "c"])).toEqual({
    columns: ["c"],
    rows: [["2"]],
  });
  expect(namingProblem(["a", "a"])).toBe('Two columns are matched to "a".');
});

if (hasOutsideData) {
  const folder = join(process.env.ASSAY_OUTSIDE_DATA, "csv-spectrum");
  test.each(readdirSync(join(folder, "csvs")))("csv-spectrum's %s matches its JSON", async (name) => {
    const [columns, ...rows] = await gridOf(readFileSync(join(folder, "csvs", name)), {}, name);
    const expected = readFileSync(join(folder, "json", name.replace(/csv$/, "json")), "utf8");
    expect(rows.map((row) => toValues(columns, row))).toEqual(JSON.parse(expected));
  });
}
