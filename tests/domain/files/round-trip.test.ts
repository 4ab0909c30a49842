import { textTableWriter } from "@domain/files/write-text.ts";
import { writeXlsx } from "@domain/files/xlsx/write-xlsx.ts";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { readSheet } from "read-excel-file/node";
import { expect, test } from "vitest";
import { SEEDED, textWith } from "../property.ts";
import { gridOf } from "./read.ts";

const TROUBLE = [
  ",",
  ";",
  "\t",
  "|",
  '"',
  "'",
  "=",
  "-",
  "+1",
  "@",
  " ",
  ", ",
  "\n",
  "\r",
  "\r\n",
  "\\",
  "{",
  "}",
  "<",
  "&amp;",
  "_x000D_",
  "\x01",
  "\uFEFF",
  "\u2028",
  "```",
];
const text = fc.oneof(fc.constantFrom("", "007", "-5", "'-5", "Total"), textWith(...TROUBLE));
const anyName = fc
  .oneof(fc.constantFrom("__proto__", "item", "2", "1", "sep=;", "a"), textWith(...TROUBLE))
  .filter(Boolean);

function grids(name, isRow = () => true) {
  return fc
    .uniqueArray(name, { minLength: 1, maxLength: 4 })
    .chain((columns) =>
      fc
        .array(fc.tuple(...columns.map(() => text)).filter(isRow), { minLength: 1, maxLength: 5 })
        .map((rows) => [columns, ...rows]),
    );
}

function write(format, [columns, ...rows]) {
  if (format === "xlsx") return writeXlsx({ columns, rows });
  const writer = textTableWriter(format, columns);
  return writer.start + writer.rows(rows.slice(0, 1)) + writer.rows(rows.slice(1)) + writer.end;
}

// Reading a sheet trims its header and drops its blank rows, so no imported sheet has either.
const importedGrids = grids(
  anyName.map((name) => name.replaceAll("\uFEFF", "").trim()).filter(Boolean),
  (row) => row.some((cell) => cell.trim() !== ""),
);

test.each([
  ["jsonl", grids(anyName)],
  ["json", grids(anyName)],
  ["csv", importedGrids],
  ["tsv", importedGrids],
  ["xlsx", importedGrids],
])("export then import changes nothing in %s", async (format, arbitrary) => {
  await fc.assert(
    fc.asyncProperty(arbitrary, async (grid) => {
      expect(await gridOf(write(format, grid), {}, `rows.${format}`)).toEqual(grid);
    }),
    SEEDED,
  );
});

const AWKWARD = [["text"], ['yes, "maybe"\nno'], ["绿茶 ☕"], ["00731"], ["9007199254740993"], ["=1+1"]];

test.each(["csv", "tsv", "json", "jsonl", "xlsx"])("awkward values come back from %s", async (format) => {
  expect(await gridOf(write(format, AWKWARD), {}, `rows.${format}`)).toEqual(AWKWARD);
});

test("another CSV reader gets the values, and a spreadsheet no formula", () => {
  expect(parse(write("csv", AWKWARD), { bom: true })).toEqual([...AWKWARD.slice(0, -1), ["'=1+1"]]);
});

test("another XLSX reader gets text as text, and numbers as numbers", async () => {
  const grid = [...AWKWARD, [0.5], [true]];
  expect(await readSheet(Buffer.from(write("xlsx", grid)))).toEqual(grid);
});
